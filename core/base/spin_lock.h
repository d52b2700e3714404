#pragma once

#include <atomic>
#include <thread>

namespace tablut {

/// A mutex of one byte, for what is held for less time than a sleep would take.
class SpinLock {
 public:
  void lock() {
    constexpr int kSpinsBeforeYielding = 2000;
    while (held_.exchange(true, std::memory_order_acquire)) {
      for (int spins = 0; held_.load(std::memory_order_relaxed); ++spins) {
        if (spins > kSpinsBeforeYielding) std::this_thread::yield();
      }
    }
  }
  void unlock() { held_.store(false, std::memory_order_release); }

 private:
  std::atomic<bool> held_ = false;
};

}  // namespace tablut
