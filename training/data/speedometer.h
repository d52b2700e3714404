#pragma once

#include <cstdint>
#include <deque>

#include "core/base/stopwatch.h"

namespace tablut {

/// How fast a count has grown over the last half minute.
class Speedometer {
 public:
  void read(std::int64_t count) {
    const double now = clock_.seconds();
    if (readings_.empty() || now >= readings_.back().seconds + 1) readings_.push_back({now, count});
    while (readings_.size() > kReadings) readings_.pop_front();
  }

  [[nodiscard]] double per_second() const {
    if (readings_.size() < 2) return 0;
    return static_cast<double>(readings_.back().count - readings_.front().count) /
           (readings_.back().seconds - readings_.front().seconds);
  }

 private:
  static constexpr std::size_t kReadings = 31;

  struct Reading {
    double seconds;
    std::int64_t count;
  };

  Stopwatch clock_;
  std::deque<Reading> readings_;
};

}  // namespace tablut
