#pragma once

#include <chrono>

namespace tablut {

/// Tells the time. Tests put one of their own in its place.
class TimeSource {
 public:
  using Instant = std::chrono::steady_clock::time_point;

  static const TimeSource& real() {
    static const TimeSource source;
    return source;
  }

  virtual ~TimeSource() = default;
  [[nodiscard]] virtual Instant now() const { return std::chrono::steady_clock::now(); }
};

class Stopwatch {
 public:
  Stopwatch() = default;
  /// The source must outlive it.
  explicit Stopwatch(const TimeSource& source) : source_(&source) {}

  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(source_->now() - start_).count();
  }

  /// Returns the seconds that had passed.
  double restart() {
    const double passed = seconds();
    start_ = source_->now();
    return passed;
  }

  /// Whether `period` seconds have passed. If so, it starts again.
  bool lap(double period) {
    const bool passed = seconds() >= period;
    if (passed) restart();
    return passed;
  }

 private:
  const TimeSource* source_ = &TimeSource::real();
  TimeSource::Instant start_ = source_->now();
};

}  // namespace tablut
