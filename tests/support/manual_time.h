#pragma once

#include <chrono>

#include "core/base/stopwatch.h"

namespace tablut {

/// Time that passes only when a test says so.
class ManualTime final : public TimeSource {
 public:
  [[nodiscard]] Instant now() const override { return now_; }
  void pass(std::chrono::milliseconds time) { now_ += time; }

 private:
  Instant now_;
};

}  // namespace tablut
