#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "training/cluster/job.h"

namespace tablut {

/// The second job waits on the first.
struct JobPlan {
  Job first;
  Job second;
  /// As sbatch's --dependency has it.
  std::string dependency;
};

/// The trainer, and then an array of workers. `compute` has their --device and --backend.
JobPlan plan_run_jobs(const std::filesystem::path& directory, int workers,
                      const SlurmOptions& slurm, const std::vector<std::string>& compute);

/// An array that trains the networks in `parts`, and then a job that measures them. `arguments`
/// are those of `tablut balance`, less --out, and hold in the present working directory.
JobPlan plan_study_jobs(const std::filesystem::path& directory, int parts,
                        const SlurmOptions& slurm, const std::vector<std::string>& arguments);

/// A book's keeper, and then an array of workers. Both lists are arguments of `tablut`, and hold in
/// the present working directory.
JobPlan plan_book_jobs(const std::filesystem::path& directory, int workers,
                       const SlurmOptions& slurm, const std::vector<std::string>& keeper,
                       const std::vector<std::string>& worker);

/// The names of every job that any plan may have for the directory.
std::vector<std::string> job_names(const std::filesystem::path& directory);

}  // namespace tablut
