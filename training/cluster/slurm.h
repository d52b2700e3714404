#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <vector>

#include "training/cluster/job_plans.h"

// Slurm's own commands, whose complaints go to standard error. A failure throws.
namespace tablut {

struct QueuedJob {
  std::string id;
  std::string name;
  std::string state;
  /// Its nodes, or why it waits.
  std::string place;
};

/// This user's jobs for a run or study. Slurm is not asked about a directory that never had any.
std::vector<QueuedJob> queued_jobs(const std::filesystem::path& directory);

/// Throws InputError if the directory has jobs already.
void require_no_jobs(const std::filesystem::path& directory);

/// Writes the scripts and submits both jobs, or neither. Returns their ids.
std::array<std::string, 2> submit(const JobPlan& plan, const SlurmOptions& slurm);

/// Running ones are sent SIGTERM, on which they save.
void cancel(const std::vector<QueuedJob>& jobs);

}  // namespace tablut
