#include "training/cluster/census.h"

#include <thread>
#include <utility>

#include "core/base/error.h"
#include "core/base/subprocess.h"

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

void require_no_trainer(const RunDirectory& directory) {
  require_no_jobs(directory.root());
  if (const auto trainer = read_trainer_status(directory); trainer && trainer->alive()) {
    throw InputError("{}: another trainer is working in this directory ({})",
                     directory.root().string(), trainer->process.describe());
  }
}

Census stop_everyone(const RunDirectory& directory, double patience_seconds) {
  Census before(directory);
  cancel(before.jobs);
  const Stopwatch clock;
  for (Census now = before; !now.empty(); now = Census(RunDirectory(directory.root()))) {
    // It is asked again, for the sake of any process that was only just starting.
    if (now.is_run) request_stop(directory);
    if (clock.seconds() >= patience_seconds)
      throw std::runtime_error("some have yet to stop; 'tablut status' shows which");
    std::this_thread::sleep_for(std::chrono::seconds(1));
  }
  return before;
}

}  // namespace tablut
