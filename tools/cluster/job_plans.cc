#include "tools/cluster/job_plans.h"

#include <fmt/format.h>

#include "tools/process/shell_word.h"

namespace tablut {
namespace {

constexpr const char* kTrainer = "trainer";
constexpr const char* kWorkers = "workers";
constexpr const char* kNetworks = "networks";
constexpr const char* kMeasure = "measure";

}  // namespace

JobPlan plan_run_jobs(const std::filesystem::path& directory, int workers,
                      const SlurmOptions& slurm, const std::string& device) {
  const std::filesystem::path root = full_path(directory);
  const std::vector<std::string> arguments{"--dir", root, "--follow", "--device", device};
  const auto pending = [&](const char* role) {
    return fmt::format("--user=\"$UID\" --state=PENDING --name={}", job_name(role, root));
  };
  return {.first = {.role = kTrainer,
                    .directory = root,
                    .options = slurm.trainer_options,
                    .command = command_line("tablut-train", arguments),
                    .afterwards = fmt::format(
                        "  # Running workers see that it is over, and play out their games.\n"
                        "  scancel {}\n",
                        pending(kWorkers))},
          .second = {.role = kWorkers,
                     .directory = root,
                     .tasks = workers,
                     .options = slurm.worker_options,
                     .command = command_line("tablut-selfplay", arguments),
                     .afterwards =
                         fmt::format("  # A worker whose trainer is in the queue waits there too.\n"
                                     "  if [[ -n $(squeue --noheader {}) ]]; then requeue; fi\n",
                                     pending(kTrainer))},
          .dependency = "after"};
}

JobPlan plan_study_jobs(const std::filesystem::path& directory, int parts,
                        const SlurmOptions& slurm, const std::vector<std::string>& arguments) {
  const std::filesystem::path root = full_path(directory);
  std::vector<std::string> words{"balance", "--out", root};
  words.insert(words.end(), arguments.begin(), arguments.end());
  const std::string command =
      fmt::format("cd {} || exit\n{}", shell_word(std::filesystem::current_path()),
                  command_line("tablut", words));
  return {
      .first = {.role = kNetworks,
                .directory = root,
                .tasks = parts,
                .options = slurm.worker_options,
                .command = fmt::format("{} --part \"$SLURM_ARRAY_TASK_ID/{}\"", command, parts)},
      .second = {.role = kMeasure,
                 .directory = root,
                 .options = slurm.trainer_options,
                 .command = command},
      .dependency = "afterok"};
}

std::vector<std::string> job_names(const std::filesystem::path& directory) {
  return {job_name(kTrainer, directory), job_name(kWorkers, directory),
          job_name(kNetworks, directory), job_name(kMeasure, directory)};
}

}  // namespace tablut
