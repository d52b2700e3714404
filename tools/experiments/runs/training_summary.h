#pragma once

#include <optional>

#include "core/base/json.h"
#include "tools/experiments/runs/gate.h"
#include "training/learner/trainer.h"

namespace tablut {

/// How a run stands when a command that trains has ended.
class TrainingSummary {
 public:
  /// Measures `before` and the latest checkpoint on the same held-out positions, unless the
  /// work was `interrupted`.
  TrainingSummary(const RunDirectory& directory, const Trainer& trainer, const Checkpoint& before,
                  const std::optional<GateMatch>& gate, bool interrupted);

  [[nodiscard]] Json json() const;
  /// With its line end.
  [[nodiscard]] std::string text() const;

  [[nodiscard]] const std::optional<GateMatch>& gate() const { return gate_; }

  /// For when the work that followed the training was stopped.
  void mark_interrupted() { interrupted_ = true; }

 private:
  ShardSize played_;
  std::int64_t steps_;
  std::int64_t steps_before_;
  std::string checkpoint_;
  std::optional<GateMatch> gate_;
  bool interrupted_;
  std::optional<Losses> before_;
  std::optional<Losses> after_;
};

}  // namespace tablut
