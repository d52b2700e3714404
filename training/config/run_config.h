#pragma once

#include <cstdint>

#include "core/base/settings.h"
#include "core/mixture.h"
#include "mcts/gumbel.h"
#include "models/checkpoint.h"
#include "models/families.h"
#include "training/config/rating_options.h"
#include "training/config/replay_options.h"
#include "training/config/self_play_options.h"
#include "training/config/slurm_options.h"
#include "training/config/start_options.h"
#include "training/config/training_options.h"
#include "training/data/run_directory.h"

namespace tablut {

/// Everything that a run's `config.toml` holds. Begin from usual_config() or resolve_config(),
/// since the `cpu` preset sets some keys for each family, over the values that the structs have.
struct RunConfig {
  double minutes = 60;
  std::int64_t positions = 0;
  std::int64_t seed = 1;
  Rules rules;
  Mixture mixture;
  Architecture network = default_architecture(kFirstFamily);
  GumbelOptions search;
  StartOptions starts;
  SelfPlayOptions self_play;
  ReplayOptions replay;
  TrainingOptions training;
  RatingOptions rating;
  SlurmOptions slurm;

  void declare(Settings& settings);

  /// The fresh positions that call for a shard or a checkpoint, after one with this progress.
  [[nodiscard]] double refresh_positions(const TrainingProgress& progress) const;
};

/// "3 minutes", or "500,000 positions".
std::string describe_budget(const RunConfig& config);

/// Throws InputError unless the checkpoint, which is the run's, has the config's rules and
/// architecture.
void check_same_run(const RunConfig& config, const Checkpoint& checkpoint,
                    const RunDirectory& directory);

}  // namespace tablut
