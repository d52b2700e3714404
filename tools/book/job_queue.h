#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "tools/book/job.h"

namespace tablut {

/// Carries jobs from a book's keeper to its workers, and their results back. Threads may share it.
class JobQueue {
 public:
  virtual ~JobQueue() = default;

  virtual void put(const BookJob& job) = 0;
  /// Those that nobody has taken.
  [[nodiscard]] virtual std::size_t waiting() = 0;
  virtual std::optional<BookJob> take() = 0;

  virtual void finish(const FinishedJob& finished) = 0;
  /// Hands the results to `keep`, and forgets them once that returns.
  virtual void collect(const std::function<void(const std::vector<FinishedJob>&)>& keep) = 0;
};

/// For the threads of one process.
class MemoryQueue final : public JobQueue {
 public:
  void put(const BookJob& job) override {
    const std::scoped_lock lock(mutex_);
    jobs_.push_back(job);
  }
  std::size_t waiting() override {
    const std::scoped_lock lock(mutex_);
    return jobs_.size();
  }
  std::optional<BookJob> take() override {
    const std::scoped_lock lock(mutex_);
    if (jobs_.empty()) return std::nullopt;
    BookJob job = std::move(jobs_.front());
    jobs_.pop_front();
    return job;
  }
  void finish(const FinishedJob& finished) override {
    const std::scoped_lock lock(mutex_);
    finished_.push_back(finished);
  }
  void collect(const std::function<void(const std::vector<FinishedJob>&)>& keep) override {
    std::unique_lock lock(mutex_);
    const std::vector<FinishedJob> finished = std::exchange(finished_, {});
    lock.unlock();
    keep(finished);
  }

 private:
  std::mutex mutex_;
  std::deque<BookJob> jobs_;
  std::vector<FinishedJob> finished_;
};

}  // namespace tablut
