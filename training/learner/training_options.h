#pragma once

#include <cstdint>

#include "core/settings.h"

namespace tablut {

struct TrainingOptions {
  int batch = 128;
  double reuse = 4;
  double learning_rate = 0.004;
  int warm_up_steps = 50;
  double final_rate_share = 0.05;
  double weight_decay = 0.05;
  double value_weight = 1.5;
  double auxiliary_weight = 0.2;
  bool mixed_precision = true;
  int min_positions = 2000;
  int max_lead = 10'000;
  double checkpoint_seconds = 5;
  int keep_checkpoints = 10;
  int validation_positions = 512;

  void declare(Settings& settings);

  /// Rises over the first steps of a run. Falls over the second half of each stint, of which the
  /// share `progress` is done.
  [[nodiscard]] double rate_at(std::int64_t step, double progress) const;
};

}  // namespace tablut
