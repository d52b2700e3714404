#pragma once

#include <optional>
#include <string>
#include <vector>

#include "training/cluster/slurm.h"
#include "training/data/run_status.h"

namespace tablut {

/// Who is at work in a directory, at one moment.
struct Census {
  /// Throws InputError unless it is a run, or a study that was sent to Slurm. If Slurm cannot be
  /// asked, as on a machine outside the cluster, it warns and has no jobs.
  explicit Census(const RunDirectory& directory);

  bool is_run;
  std::optional<Status<TrainerNews>> trainer;
  bool trainer_alive = false;
  std::vector<Status<WorkerNews>> workers;
  /// Those that died without leaving.
  std::vector<Status<WorkerNews>> lost_workers;
  std::vector<QueuedJob> jobs;

  [[nodiscard]] bool empty() const { return !trainer_alive && workers.empty() && jobs.empty(); }
};

/// Throws InputError if the run has jobs on Slurm, or a living trainer.
void require_no_trainer(const RunDirectory& directory);

/// Has all who work in the directory save and leave, and cancels its jobs. Returns who they were.
/// Throws if some are left after `patience_seconds`.
Census stop_everyone(const RunDirectory& directory, double patience_seconds);

}  // namespace tablut
