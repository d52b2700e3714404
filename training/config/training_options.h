#pragma once

#include <cstdint>

#include "core/base/settings.h"
#include "models/interface/learner.h"

namespace tablut {

struct TrainingOptions : LearnerOptions {
  double reuse = 4;
  double learning_rate = 0.004;
  int warm_up_steps = 50;
  double final_rate_share = 0.05;
  double decay_share = 0.5;
  int min_positions = 2000;
  int max_lead = 10'000;
  double checkpoint_seconds = 5;
  double refresh_share = 0;
  int keep_checkpoints = 10;
  int validation_positions = 512;
  int distil_positions = 200'000;

  void declare(Settings& settings);

  /// Rises over the first steps of a run. Falls over the end of each stint, of which the
  /// share `progress` is done.
  [[nodiscard]] double rate_at(std::int64_t step, double progress) const;
};

}  // namespace tablut
