#include "training/cluster/gpu_request.h"

#include <gmock/gmock.h>

#include <cstdlib>

#include "models/device.h"
#include "tests/support/refusal.h"
#include "tests/support/warnings.h"
#include "tests/tools/cli/program_runner.h"
#include "training/cluster/job_plans.h"

namespace tablut {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

SlurmOptions with_gpu(int cpus = 0) {
  SlurmOptions slurm;
  slurm.gpus = 1;
  slurm.cpus = cpus;
  return slurm;
}

TEST(GpuRequest, IsFoundHoweverSbatchIsTold) {
  for (const std::string options :
       {"--gres=gpu", "--gres gpu:1", "--gres=tmp:10G,gpu:a100:2", "--gres=\"gpu:1\"", "--gpus=1",
        "--qos=low --gpus a100:1", "-G1", "-G 1", "--gpus-per-node=1", "--gpus-per-task 1",
        "--tres-per-task=gres/gpu=1", "--gres=none --gres=gpu:1"})
    EXPECT_TRUE(asks_for_gpu({}, options)) << options;
  for (const std::string options :
       {"", "--partition=gpu", "--gres=tmp:10G", "--gres=gpu:0", "--gpus=0", "--gres",
        "--gres-flags=enforce-binding", "--constraint gpu", "--mem-per-gpu=8G"})
    EXPECT_FALSE(asks_for_gpu({}, options)) << options;

  EXPECT_TRUE(asks_for_gpu(with_gpu(), "--qos=low"));
  EXPECT_FALSE(asks_for_gpu(with_gpu(), "--gres=none"));
  setenv("SBATCH_GRES", "gpu:1", /*overwrite=*/1);
  EXPECT_TRUE(asks_for_gpu({}, "--gres=none"));
  unsetenv("SBATCH_GRES");
}

TEST(GpuRequest, ABuildWithNoCudaRefusesIt) {
  SlurmOptions for_trainer;
  for_trainer.trainer_options = "--gpus=1";
  for (const auto& [slurm, device] : {std::pair(with_gpu(), "auto"), std::pair(for_trainer, "auto"),
                                      std::pair(SlurmOptions(), "CUDA:0")}) {
    EXPECT_THAT([&] { check_gpu_request(slurm, device, false, ignore_warning); },
                refuses("built with no CUDA"));
    EXPECT_NO_THROW(check_gpu_request(slurm, device, true, ignore_warning));
  }
}

TEST(GpuRequest, AGpuThatWouldStandIdleIsWarnedOf) {
  const auto warnings_for = [](const SlurmOptions& slurm, const char* device) {
    const Warnings warnings;
    check_gpu_request(slurm, device, true, Warnings::add);
    return Warnings::lines;
  };

  EXPECT_THAT(warnings_for(with_gpu(11), "auto"), ElementsAre(HasSubstr("has 11 cores")));
  EXPECT_THAT(warnings_for(with_gpu(12), "cpu"), ElementsAre(HasSubstr("leaves idle")));
  EXPECT_THAT(warnings_for(with_gpu(12), "auto"), IsEmpty());
  EXPECT_THAT(warnings_for({}, "cpu"), IsEmpty());
}

TEST(GpuRequest, OnlyAJobThatAsksForAGpuInsistsOnOne) {
  SlurmOptions slurm = with_gpu();
  slurm.worker_options = "--gres=none";
  const JobPlan run = plan_run_jobs("a", 1, slurm, {"--device", "auto"});
  const JobPlan study = plan_study_jobs("a", 1, slurm, {"--device", "auto", "small"});

  EXPECT_THAT(run.first.command, HasSubstr("--device cuda"));
  EXPECT_THAT(run.second.command, HasSubstr("--device auto"));
  EXPECT_THAT(study.first.command, HasSubstr("--device auto"));
  EXPECT_THAT(study.second.command, HasSubstr("--device cuda"));
  EXPECT_THAT(plan_run_jobs("a", 1, slurm, {"--device", "cpu"}).first.command,
              HasSubstr("--device cpu"));
}

TEST(GpuRequest, IsRefusedBeforeAnythingIsMadeOrSubmitted) {
  if (built_with_cuda()) GTEST_SKIP() << "this build has CUDA";
  const Scratch scratch;
  const std::string folder = scratch / "run";
  // With no sbatch to find, a refusal that failed could submit nothing.
  const auto hand_over = [&](std::vector<std::string> words) {
    words.emplace_back("--slurm");
    return Program(words, "", {"env", "PATH=" + folder}).wait();
  };

  for (const Exit& exit :
       {hand_over({"tablut", "run", "--config", "gpu", "--dir", folder}),
        hand_over({"tablut", "balance", "small", "--out", folder, "--set", "slurm.gpus=1"})}) {
    EXPECT_EQ(exit.status, 2);
    EXPECT_THAT(exit.err, HasSubstr("built with no CUDA"));
  }
  const Exit dry = hand_over({"tablut", "run", "--config", "gpu", "--dir", folder, "--dry-run"});
  EXPECT_EQ(dry.status, 0);
  EXPECT_THAT(dry.err, HasSubstr("would be refused"));
  EXPECT_FALSE(std::filesystem::exists(folder));
}

}  // namespace
}  // namespace tablut
