#include "training/config/training_options.h"

#include <algorithm>
#include <cmath>

namespace tablut {

void TrainingOptions::declare(Settings& settings) {
  settings.number("batch", batch, {2, 65'536}, "Positions in a step.");
  settings.number("reuse", reuse, {0.01, 1000.0}, "Positions trained on for each fresh one.");
  settings.number("learning_rate", learning_rate, {1e-7, 1.0}, "The rate at its highest.");
  settings.number("warm_up_steps", warm_up_steps, {1, 1'000'000},
                  "The steps over which a stint's rate rises.");
  settings.number(
      "warm_up_share", warm_up_share, {0.0, 100.0},
      "A trained network's rises until the stint has added this share to its positions.");
  settings.number("final_rate_share", final_rate_share, {0.0, 1.0},
                  "The share of the rate that is left at the end.");
  settings.number("decay_share", decay_share, {0.001, 1.0},
                  "The share of a stint, at its end, over which the rate falls.");
  settings.number(
      "average_share", average_share, {0.0, 1.0},
      "A checkpoint is the mean of the weights over about this share of the stint's steps.");
  settings.number("weight_decay", weight_decay, {0.0, 1.0},
                  "The decay of all but biases and scales.");
  settings.number("value_weight", value_weight, {0.0, 100.0},
                  "The value loss's weight, where the policy's is 1.");
  settings.number("auxiliary_weight", auxiliary_weight, {0.0, 100.0},
                  "The weight of the forecasts of the game's course.");
  settings.flag("mixed_precision", mixed_precision, "Train in bfloat16 on a GPU that has it.");
  settings.number("min_positions", min_positions, {1, 1'000'000'000},
                  "Training waits until this many positions have been played.");
  settings.number("max_lead", max_lead, {1, 1'000'000'000},
                  "Self-play pauses when it is this many positions ahead of training.");
  settings.number("checkpoint_seconds", checkpoint_seconds, {0.1, 86'400.0},
                  "How often a checkpoint is written.");
  settings.number("refresh_share", refresh_share, {0.0, 1.0},
                  "Unless 0: a shard, and a checkpoint, also once so much of the window is new.");
  settings.number("keep_checkpoints", keep_checkpoints, {2, 1'000'000},
                  "How many of the newest checkpoints are safe from thinning.");
  settings.number("validation_positions", validation_positions, {1, 1'000'000},
                  "Held-out positions that each checkpoint is measured on.");
  settings.number("distil_positions", distil_positions, {1, 1'000'000'000},
                  "Positions that a --from model of another architecture teaches a new run.");
}

double TrainingOptions::rate_at(std::int64_t step, double progress, double learnt) const {
  const double warm_up =
      std::min(1.0, positions_for(step + 1) /
                        std::max(positions_for(warm_up_steps), warm_up_share * learnt));
  const double decayed = std::clamp(1 - (1 - progress) / decay_share, 0.0, 1.0);
  return learning_rate * warm_up * std::lerp(1.0, final_rate_share, decayed);
}

}  // namespace tablut
