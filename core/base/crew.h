#pragma once

#include <barrier>
#include <functional>
#include <thread>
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
          (*work_)(member);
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

  /// Has each member call `work` with its number, and waits for all. `work` must not throw.
  void run(const std::function<void(int member)>& work) noexcept {
    work_ = &work;
    barrier_.arrive_and_wait();
    work(0);
    barrier_.arrive_and_wait();
  }

 private:
  std::barrier<> barrier_;
  const std::function<void(int)>* work_ = nullptr;
  std::vector<std::jthread> threads_;
};

}  // namespace tablut
