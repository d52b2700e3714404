#pragma once

#include <atomic>
#include <barrier>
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
  explicit Crew(int size) : barrier_(size) {
    for (int member = 1; member < size; ++member) {
      threads_.emplace_back([this, member] {
        for (barrier_.arrive_and_wait(); work_ != nullptr; barrier_.arrive_and_wait()) {
          do_share(member);
          barrier_.arrive_and_wait();
        }
      });
    }
  }
  ~Crew() {
    work_ = nullptr;
    barrier_.arrive_and_wait();
  }
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;

  [[nodiscard]] int size() const { return static_cast<int>(threads_.size()) + 1; }

  /// Has each member call `work` with its number, and waits for all. Then it throws what the first
  /// of them threw, if any did.
  void run(const std::function<void(int member)>& work) {
    work_ = &work;
    barrier_.arrive_and_wait();
    do_share(0);
    barrier_.arrive_and_wait();
    if (failed_.exchange(false)) std::rethrow_exception(std::exchange(failure_, nullptr));
  }

 private:
  void do_share(int member) noexcept {
    try {
      (*work_)(member);
    } catch (...) {
      if (!failed_.exchange(true)) failure_ = std::current_exception();
    }
  }

  std::atomic<bool> failed_ = false;
  std::exception_ptr failure_;
  std::barrier<> barrier_;
  const std::function<void(int)>* work_ = nullptr;
  std::vector<std::jthread> threads_;
};

}  // namespace tablut
