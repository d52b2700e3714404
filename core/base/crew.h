#pragma once

#include <atomic>
#include <chrono>
#include <exception>
#include <functional>
#include <thread>
#include <utility>
#include <vector>

namespace tablut {

/// Threads that stay, for work that is too short to start one for. It belongs to one thread.
class Crew {
 public:
  /// `size` counts the owner's thread.
  explicit Crew(int size) : size_(size) {
    for (int member = 1; member < size; ++member) {
      threads_.emplace_back([this, member] {
        for (meet(); work_ != nullptr; meet()) {
          do_share(member);
          meet();
        }
      });
    }
  }
  ~Crew() {
    work_ = nullptr;
    meet();
  }
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;

  [[nodiscard]] int size() const { return size_; }

  /// Has each member call `work` with its number, and waits for all. Then it throws what the first
  /// of them threw, if any did.
  void run(const std::function<void(int member)>& work) {
    work_ = &work;
    meet();
    do_share(0);
    meet();
    if (failed_.exchange(false)) std::rethrow_exception(std::exchange(failure_, nullptr));
  }

 private:
  /// Returns when all have come. Waking a thread takes as long as a small share of work does, so
  /// each stays awake for a moment first.
  void meet() {
    const int meeting = meetings_;
    if (++present_ == size_) {
      present_ = 0;
      meetings_ ^= 1;
      meetings_.notify_all();
      return;
    }
    using Clock = std::chrono::steady_clock;
    const auto bedtime = Clock::now() + std::chrono::microseconds(200);
    while (meetings_ == meeting && Clock::now() < bedtime) {
    }
    meetings_.wait(meeting);
  }

  void do_share(int member) noexcept {
    try {
      (*work_)(member);
    } catch (...) {
      if (!failed_.exchange(true)) failure_ = std::current_exception();
    }
  }

  int size_;
  std::atomic<int> present_ = 0;
  std::atomic<int> meetings_ = 0;  ///< Whether there has been an odd number.
  std::atomic<bool> failed_ = false;
  std::exception_ptr failure_;
  const std::function<void(int)>* work_ = nullptr;
  std::vector<std::jthread> threads_;
};

}  // namespace tablut
