#pragma once

#include <cstdint>

#include "core/base/settings.h"
#include "models/interface/learner.h"

namespace tablut {

struct TrainingOptions : LearnerOptions {
  double reuse = 4;
  double learning_rate = 0.004;
  int warm_up_steps = 50;
  double warm_up_share = 1;
  double final_rate_share = 0.05;
  double decay_share = 0.5;
  double average_share = 0;
  int min_positions = 2000;
  int max_lead = 10'000;
  double checkpoint_seconds = 5;
  double refresh_share = 0;
  int keep_checkpoints = 10;
  int validation_positions = 512;
  int distil_positions = 200'000;

  void declare(Settings& settings);

  /// Rises over the first steps of a stint, of which `step` are taken, and falls over its end.
  /// `progress` is the share of it that is done.
  ///
  /// At the full rate a network soon holds only what its newest games teach. So one that began the
  /// stint having `learnt` from so many positions gets the rate in proportion to the stint's own.
  [[nodiscard]] double rate_at(std::int64_t step, double progress, double learnt = 0) const;
  /// The fresh positions that pay for so many steps.
  [[nodiscard]] double positions_for(std::int64_t steps) const {
    return static_cast<double>(steps) * batch / reuse;
  }
};

}  // namespace tablut
