#include "tools/cluster/census.h"

#include <utility>

#include "tools/process/subprocess.h"

namespace tablut {

Census::Census(const RunDirectory& directory)
    : is_run(directory.has_checkpoint()), trainer(read_trainer_status(directory)) {
  if (!std::filesystem::is_directory(job_folder(directory.root()))) directory.require_checkpoint();
  trainer_alive = trainer && trainer->alive();
  for (Status<WorkerNews>& worker : read_worker_statuses(directory))
    (worker.alive() ? workers : lost_workers).push_back(std::move(worker));
  try {
    jobs = queued_jobs(directory.root());
  } catch (const Subprocess::Failure& failure) {
    directory.warn()(std::string(failure.what()) + ", so Slurm's jobs are left out");
  }
}

}  // namespace tablut
