#pragma once

#include <cstdint>
#include <functional>

#include "tools/book/job_queue.h"
#include "tools/book/planner.h"
#include "tools/book/worker.h"

// The two kinds of loop that make a book.
namespace tablut {

/// Works on the queue's jobs with `tools.threads` threads, while the calling one runs `meanwhile`.
/// That should return once the function that it is given says no, as it does after a worker's
/// fault.
void serve_jobs(JobQueue& queue, const BookTools& tools,
                const std::function<void(const std::function<bool()>& all_is_well)>& meanwhile);

struct KeeperNews {
  std::int64_t jobs = 0;   ///< Finished.
  bool is_proved = false;  ///< The first position is, so nothing is left to do.
  bool is_stuck = false;   ///< It is not, and yet the planner has no job.
};

/// Hands out the planner's jobs from the game's position on, to its own threads and to whoever else
/// takes them, and keeps their results. `watch` is called often, and ends it by saying no.
KeeperNews keep_book(Book& book, Planner& planner, const Game& game, JobQueue& queue,
                     const BookTools& tools, const std::function<bool(const KeeperNews&)>& watch);

}  // namespace tablut
