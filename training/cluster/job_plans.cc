#include "training/cluster/job_plans.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/shell_word.h"
#include "core/base/text.h"
#include "training/cluster/gpu_request.h"
#include "training/data/run_directory.h"

namespace tablut {
namespace {

constexpr const char* kTrainer = "trainer";
constexpr const char* kWorkers = "workers";
constexpr const char* kNetworks = "networks";
constexpr const char* kMeasure = "measure";
constexpr const char* kKeeper = "keeper";

constexpr std::string_view kRunHelpers = R"(is_over() {{ grep -qs '"state":"finished"' {status}; }}
# A job whose patience has ended waits in the queue, unless the other kind of job is gone.
await_partner() {{
  if ! jobs=$(squeue --noheader --all {partner}) || [[ -n $jobs ]]; then requeue; fi
}}
)";

constexpr std::string_view kIfOverAlready = R"(
# A trainer that was requeued as its stint ended must not begin another.
if ((SLURM_RESTART_COUNT > 0)) && is_over; then
  {}
  exit
fi
)";

/// A job that asks for a GPU must fail without one, where `auto` would go on with the CPU.
std::string command_for(std::string_view program, std::vector<std::string> arguments,
                        const SlurmOptions& slurm, const std::string& own_options) {
  const auto device = std::ranges::adjacent_find(arguments, [](const auto& flag, const auto& name) {
    return flag == "--device" && lower_case(name) == "auto";
  });
  if (device != arguments.end() && asks_for_gpu(slurm, own_options)) device[1] = "cuda";
  return command_line(program, arguments);
}

std::string go_back() {
  return fmt::format("cd {} || exit\n", shell_word(std::filesystem::current_path()));
}

}  // namespace

JobPlan plan_run_jobs(const std::filesystem::path& directory, int workers,
                      const SlurmOptions& slurm, const std::vector<std::string>& compute) {
  const std::filesystem::path root = full_path(directory);
  std::vector<std::string> arguments{"--dir", root, "--follow"};
  arguments.insert(arguments.end(), compute.begin(), compute.end());
  const auto jobs_of = [&](const char* role) {
    return fmt::format(R"(--user="$UID" --name={})", job_name(role, root));
  };
  const auto helpers = [&](const char* partner) {
    return fmt::format(kRunHelpers, fmt::arg("partner", jobs_of(partner)),
                       fmt::arg("status", shell_word(RunDirectory(root).trainer_status())));
  };
  const std::string dismiss_workers = "scancel --state=PENDING " + jobs_of(kWorkers);
  return {
      .first = {.role = kTrainer,
                .directory = root,
                .options = slurm.trainer_options,
                .beforehand = helpers(kWorkers) + fmt::format(kIfOverAlready, dismiss_workers),
                .command = command_for("tablut-train", arguments, slurm, slurm.trainer_options),
                .afterwards = fmt::format("  if is_over; then {}; else await_partner; fi\n",
                                          dismiss_workers)},
      .second = {.role = kWorkers,
                 .directory = root,
                 .tasks = workers,
                 .options = slurm.worker_options,
                 .beforehand = helpers(kTrainer),
                 .command = command_for("tablut-selfplay", arguments, slurm, slurm.worker_options),
                 .afterwards = "  is_over || await_partner\n"},
      .dependency = "after"};
}

JobPlan plan_study_jobs(const std::filesystem::path& directory, int parts,
                        const SlurmOptions& slurm, const std::vector<std::string>& arguments) {
  const std::filesystem::path root = full_path(directory);
  std::vector<std::string> words{"balance", "--out", root};
  words.insert(words.end(), arguments.begin(), arguments.end());
  return {.first = {.role = kNetworks,
                    .directory = root,
                    .tasks = parts,
                    .options = slurm.worker_options,
                    .beforehand = go_back(),
                    .command = fmt::format(
                        "{} --part \"$SLURM_ARRAY_TASK_ID/{}\"",
                        command_for("tablut", words, slurm, slurm.worker_options), parts)},
          .second = {.role = kMeasure,
                     .directory = root,
                     .options = slurm.trainer_options,
                     .beforehand = go_back(),
                     .command = command_for("tablut", words, slurm, slurm.trainer_options)},
          .dependency = "afterok"};
}

JobPlan plan_book_jobs(const std::filesystem::path& directory, int workers,
                       const SlurmOptions& slurm, const std::vector<std::string>& keeper,
                       const std::vector<std::string>& worker) {
  const std::filesystem::path root = full_path(directory);
  return {.first = {.role = kKeeper,
                    .directory = root,
                    .options = slurm.trainer_options,
                    .beforehand = go_back(),
                    .command = command_for("tablut", keeper, slurm, slurm.trainer_options)},
          .second = {.role = kWorkers,
                     .directory = root,
                     .tasks = workers,
                     .options = slurm.worker_options,
                     .beforehand = go_back(),
                     .command = command_for("tablut", worker, slurm, slurm.worker_options)},
          .dependency = "after"};
}

std::vector<std::string> job_names(const std::filesystem::path& directory) {
  return {job_name(kTrainer, directory), job_name(kWorkers, directory),
          job_name(kNetworks, directory), job_name(kMeasure, directory),
          job_name(kKeeper, directory)};
}

}  // namespace tablut
