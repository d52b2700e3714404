#include <gmock/gmock.h>

#include <cstdlib>

#include "core/base/subprocess.h"
#include "core/base/text.h"
#include "tests/support/await.h"
#include "tests/tools/cli/program_runner.h"
#include "training/cluster/census.h"

namespace tablut {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

TEST(SlurmDryRun, PrintsTheScriptsAndMakesNothing) {
  const Scratch scratch;
  const auto scripts = json_from({"tablut", "run", "--config", "gpu", "--dir", scratch / "run",
                                  "--slurm", "--workers", "5", "--dry-run", "--device", "cuda",
                                  "--set", "slurm.partition=big", "--set", "slurm.time=4:00:00",
                                  "--set", "slurm.worker_options=--qos=low"})["scripts"];

  for (const char* role : {"trainer", "workers"}) {
    for (const char* line : {"--partition=\"big\"\n", "--gres=gpu:1\n", "--time=\"4:00:00\"\n"})
      EXPECT_THAT(scripts[role].get<std::string>(), HasSubstr(line));
  }
  EXPECT_THAT(scripts["workers"].get<std::string>(), HasSubstr("--array=1-5\n#SBATCH --qos=low\n"));
  EXPECT_THAT(scripts["trainer"].get<std::string>(), testing::Not(HasSubstr("--qos")));
  EXPECT_FALSE(std::filesystem::exists(scratch / "run"));
}

TEST(SlurmDryRun, NoTextCanAddALineToAScript) {
  expect_refusal({"tablut", "run", "--dir", "a\nb", "--slurm", "--dry-run"}, "line break");
  expect_refusal(
      {"tablut", "run", "--dir", "a", "--slurm", "--dry-run", "--set", "slurm.options=-q\nls"},
      "not one line");
}

TEST(SlurmDryRun, ANameThatSlurmWouldMisreadIsRefused) {
  expect_refusal({"tablut", "run", "--dir", "a\\b", "--slurm", "--dry-run"}, "backslash");
}

TEST(SlurmDryRun, LimitsWithWhichNoJobCouldWorkAreRefused) {
  const auto with = [](const std::string& setting) {
    return std::vector<std::string>{"tablut",  "run",       "--dir", "a",
                                    "--slurm", "--dry-run", "--set", "slurm." + setting};
  };
  for (const std::string time : {"2", "0:30", "0:02:00", "0-0:1"})
    expect_refusal(with("time=" + time), "leaves no time to work");
  for (const std::string time : {"4h", "4:", "1:2:3:4", "1:2-3"})
    expect_refusal(with("time=" + time), "is not a time");
  expect_refusal(with("memory=16"), "needs a unit");
  for (const std::string time : {"3", "2:01", "0-1", "1-0:0:0", "0", "UNLIMITED"})
    EXPECT_EQ(Program(with("time=" + time)).wait().status, 0) << time;
}

/// These use only the cluster that `.ci/slurm` starts, never one that happens to be in reach.
class OnSlurm : public testing::Test {
 protected:
  void SetUp() override {
    const char* const config = std::getenv("TABLUT_SLURM_CONF");
    if (config == nullptr) GTEST_SKIP() << "no Slurm: see docs/building.md";
    setenv("SLURM_CONF", config, /*overwrite=*/1);
  }

  void TearDown() override {
    if (IsSkipped()) return;
    cancel(queued_jobs(run_.root()));
    await_no_jobs();
    if (HasFailure()) std::cout << logs();
  }

  [[nodiscard]] nlohmann::json submit_run(const std::string& minutes,
                                          const std::string& patience = "10") const {
    return json_from({"tablut", "run", "--config", "smoke", "--dir", run_.root(), "--minutes",
                      minutes, "--slurm", "--workers", "2", "--device", "cpu", "--set",
                      "selfplay.patience_minutes=" + patience})["jobs"];
  }

  void await_no_jobs() const {
    await([&] { return queued_jobs(run_.root()).empty(); }, 500ms);
  }

  /// Waits for a trainer other than `not_pid`, and so many workers, to make progress together.
  void await_progress(std::size_t workers, int not_pid = 0) const {
    await(
        [&] {
          const Census census(run_);
          return census.trainer_alive && census.trainer->process.pid != not_pid &&
                 census.workers.size() == workers;
        },
        500ms);
    const std::size_t shards = run_.shards().size();
    const std::int64_t steps = run_.checkpoint_steps().back();
    await([&] { return run_.shards().size() > shards && run_.checkpoint_steps().back() > steps; });
  }

  [[nodiscard]] std::string logs() const {
    std::string text;
    for (const auto& entry : std::filesystem::directory_iterator(job_folder(run_.root()))) {
      if (entry.path().extension() == ".log") text += read_bytes(entry);
    }
    return text;
  }

  Scratch scratch_;
  RunDirectory run_{scratch_ / R"(my "run" $HOME 100%j #1)"};
};

TEST_F(OnSlurm, ARunGoesOnThroughACancelledWorkerAndARequeuedTrainer) {
  const nlohmann::json jobs = submit_run("30");
  const std::string workers = jobs["workers"];
  await_progress(2);
  expect_refusal({"tablut", "run", "--dir", run_.root(), "--slurm"}, "has jobs on Slurm already");

  output_of({"scancel", workers + "_1"});
  await_progress(1);
  const int first_trainer = read_trainer_status(run_)->process.pid;
  output_of({"scontrol", "requeue", jobs["trainer"]});
  await_progress(1, first_trainer);

  // This is the warning that comes before the time limit.
  const int first_worker = read_worker_statuses(run_).at(0).news.number;
  output_of({"scancel", "--batch", "--signal=USR1", workers + "_2"});
  await([&] {
    const auto now = read_worker_statuses(run_);
    return !now.empty() && now.front().news.number != first_worker;
  });
  await_progress(1);

  EXPECT_EQ(json_from({"tablut", "stop", run_.root()})["jobs"], 2);
  const std::string text = logs();
  EXPECT_THAT(lines_of(text), testing::Contains(testing::StartsWith("Stopped and saved")).Times(2));
  int written = 0;
  for (const std::string_view line : lines_of(text)) {
    if (!line.starts_with("Wrote ")) continue;
    std::string count(split(line)[1]);
    std::erase(count, ',');
    written += std::stoi(count);
  }
  const auto found = json_from({"tablut", "inspect", run_.root()});
  EXPECT_EQ(found["games"], written);
  EXPECT_EQ(found["duplicates"], 0);
  EXPECT_EQ(found["set_aside"], 0);
}

TEST_F(OnSlurm, ARunEndsWithItsStint) {
  const std::string trainer = submit_run("0.2")["trainer"];
  await_no_jobs();
  EXPECT_EQ(json_from({"tablut", "status", run_.root()})["trainer"]["state"], "finished");

  const auto steps = run_.checkpoint_steps();
  output_of({"scontrol", "requeue", trainer});
  await_no_jobs();
  EXPECT_EQ(run_.checkpoint_steps(), steps);
}

TEST_F(OnSlurm, WorkersWaitInTheQueueForATrainerThatIsHeld) {
  const std::string trainer = submit_run("30", "0.2")["trainer"];
  await_progress(2);
  output_of({"scontrol", "requeuehold", trainer});
  await([&] { return read_worker_statuses(run_).empty(); });

  output_of({"scontrol", "release", trainer});
  await_progress(2);
  EXPECT_THAT(logs(), HasSubstr("no trainer for 0.2 minutes"));
}

TEST_F(OnSlurm, ATrainerWhoseWorkersAreGoneEnds) {
  const std::string workers = submit_run("30", "0.2")["workers"];
  await_progress(2);
  output_of({"scancel", workers});
  await_no_jobs();

  EXPECT_THAT(logs(), HasSubstr("so the trainer ends"));
}

TEST_F(OnSlurm, NeitherJobStaysIfOneIsRefused) {
  const Exit exit = Program({"tablut", "run", "--config", "smoke", "--dir", run_.root(), "--slurm",
                             "--set", "slurm.worker_options=--partition=none"})
                        .wait();

  EXPECT_EQ(exit.status, 1);
  EXPECT_THAT(exit.err, HasSubstr("invalid partition"));
  await_no_jobs();
}

TEST_F(OnSlurm, AJobRunsAThreadOnEachCoreThatItGets) {
  const Job job{.role = "trainer",
                .directory = run_.root(),
                .options = "--exclusive --output=\"" + scratch_ / "threads" + "\"",
                .beforehand = "",
                .command = "echo"};
  std::filesystem::create_directories(job_folder(run_.root()));
  // The nodes have four each.
  for (const auto& [cpus, expected] :
       {std::pair(0, "--threads 4\n"), std::pair(3, "--threads 4\n--threads 3\n")}) {
    SlurmOptions slurm;
    slurm.cpus = cpus;
    output_of({"sbatch", scratch_.write("job.sh", job.script(slurm))});
    await_no_jobs();
    EXPECT_EQ(read_bytes(scratch_ / "threads"), expected);
  }
}

TEST_F(OnSlurm, SrunStartsWorkersWithNumbersOfTheirOwn) {
  std::filesystem::create_directories(job_folder(run_.root()));
  const Exit exit = Program({"tablut-selfplay", "--dir", run_.root(), "--config", "smoke",
                             "--games", "10", "--threads", "1", "--device", "cpu"},
                            "", {"srun", "--nodes=2"})
                        .wait();

  EXPECT_EQ(exit.status, 0) << exit.err;
  const auto found = json_from({"tablut", "inspect", run_.root()});
  EXPECT_EQ(found["games"], 20);
  EXPECT_EQ(found["duplicates"], 0);
}

TEST_F(OnSlurm, ABookIsProvedByItsKeeperAndWorkers) {
  const std::string book = run_.root();
  const char* const moves = "e4-d4 f1-f2 d5-d8 f9-f8 e5-d5 h5-h7 d5-d7 b5-b7 d7-c7 d9-c9";
  run_ = RunDirectory(book + ".jobs");
  json_from({"tablut", "book", "prove", book, "--moves", moves, "--evaluations", "300", "--slurm",
             "--workers", "2", "--device", "cpu"});
  await_no_jobs();

  EXPECT_EQ(json_from({"tablut", "book", "check", book, "--moves", moves})["winner"], "white");
}

TEST_F(OnSlurm, AStudyTrainsAsAnArrayAndIsThenMeasured) {
  const std::string study = scratch_.write(
      "study.toml",
      "config = 'smoke'\npositions = 500\nseeds = 2\n[measure]\nvisits = [2]\nnodes = 'none'\n"
      "[[variant]]\nrules = 'brainking'\n");
  json_from({"tablut", "balance", study, "--out", run_.root(), "--slurm", "--games", "4",
             "--device", "cpu"});
  await_no_jobs();

  EXPECT_EQ(nlohmann::json::parse(read_bytes(run_.root() / "report.json"))["cells"][0]["games"], 4);
  const std::string text = logs();
  EXPECT_THAT(lines_of(text),
              testing::Contains(testing::StartsWith("Training brainking")).Times(2));
}

}  // namespace
}  // namespace tablut
