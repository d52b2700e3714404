#pragma once

#include <chrono>

namespace tablut {

class Stopwatch {
 public:
  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

  /// Whether `period` seconds have passed. If so, it starts again.
  bool lap(double period) {
    const bool passed = seconds() >= period;
    if (passed) *this = {};
    return passed;
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace tablut
