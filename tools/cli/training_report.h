#pragma once

#include <optional>

#include "tools/cli/output.h"
#include "training/learner/trainer.h"

namespace tablut {

/// How a run stands when a command that trains has ended.
class TrainingSummary {
 public:
  /// Measures `before` and the latest checkpoint on the same held-out positions, unless Ctrl-C
  /// has been pressed.
  TrainingSummary(const RunDirectory& directory, const Trainer& trainer, const Checkpoint& before);

  [[nodiscard]] Json json() const;
  void print() const;

 private:
  ShardSize played_;
  std::int64_t steps_;
  std::int64_t steps_before_;
  std::string checkpoint_;
  std::optional<Losses> before_;
  std::optional<Losses> after_;
};

}  // namespace tablut
