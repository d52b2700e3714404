#pragma once

#include <optional>

#include "tools/cli/flags.h"
#include "training/cluster/job_plans.h"

namespace tablut {

/// For the commands that can hand their work to Slurm.
struct SlurmFlags {
  bool wanted = false;
  std::optional<int> workers;
  /// The command, which has --threads, --device and --dry-run too.
  const CLI::App* command = nullptr;

  /// Returns --slurm. With it, --threads stands for `slurm.cpus`.
  CLI::Option* declare(CLI::App& app, const std::string& workers_help);
  /// The config's options, as the flags change them. Throws InputError if this build could not
  /// use the GPU that they ask for; a dry run only warns.
  [[nodiscard]] SlurmOptions resolve(SlurmOptions options) const;
};

void print_scripts(const JobPlan& plan, const SlurmOptions& slurm, bool json);

/// Submits the jobs, and says how to follow them.
void submit_and_tell(const JobPlan& plan, const SlurmOptions& slurm, bool json);

}  // namespace tablut
