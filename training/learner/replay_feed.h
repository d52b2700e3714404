#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/base/crew.h"
#include "core/variant.h"
#include "training/config/replay_options.h"
#include "training/data/run_directory.h"
#include "training/data/shard_post.h"
#include "training/learner/replay_window.h"

namespace tablut {

/// Keeps a training window and a held-out one filled with a run's newest games.
/// Only the calling thread touches HDF5; the others of `threads` help
/// to replay games and to draw batches.
class ReplayFeed {
 public:
  /// `only` is as for read_shard.
  ReplayFeed(RunDirectory directory, const std::optional<Rules>& only, const ReplayOptions& options,
             int threads = 1);

  /// Takes in the shards that have appeared since the last call. Those too old for the window are
  /// only counted, and damaged ones are set aside. Adds the games that it reads to `tally`.
  /// The window is sized as if the run had played `inherited` positions before its own.
  void refresh(Tally& tally, std::int64_t inherited = 0);

  /// From the training window, which must not be empty.
  [[nodiscard]] TrainingBatch draw(std::size_t count, Random& random) {
    return training_.draw(count, random, crew_);
  }

  [[nodiscard]] const ReplayWindow& training() const { return training_; }
  [[nodiscard]] const ReplayWindow& held() const { return held_; }
  /// Of the whole run.
  [[nodiscard]] const ShardSize& total() const { return total_; }

 private:
  void count(const ShardSize& size);
  /// Adds its games, and cuts the windows back to these limits.
  ShardSize take_in(const Shard& shard, std::int64_t window, std::int64_t max_bytes, Tally& tally);

  RunDirectory directory_;
  std::optional<Rules> only_;
  ReplayOptions options_;
  ReplayWindow training_;
  ReplayWindow held_;
  ShardSize total_;
  ShardCollector collector_;
  Crew crew_;
};

}  // namespace tablut
