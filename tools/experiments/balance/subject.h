#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "models/checkpoint.h"
#include "training/data/run_directory.h"

namespace tablut {

/// The shares of its training at which a network is measured, besides the end.
inline constexpr std::array kEarlierShares{0.125, 0.25, 0.5};

/// A network that is to be measured, and what is left of its earlier selves.
struct Subject {
  struct Stage {
    /// Of the final network's training steps, roughly.
    double share;
    Checkpoint checkpoint;
  };

  /// Its training seed; 0 for a network from outside a study.
  int seed = 0;
  /// In rising order, so the last is the network itself.
  std::vector<Stage> stages;
  /// A network that was trained to play one side against it.
  std::optional<Checkpoint> challenger = std::nullopt;

  [[nodiscard]] const Checkpoint* stage(double share) const;
};

Subject subject_of(const RunDirectory& run, int seed);
/// A run directory with its earlier checkpoints, or one network as read_model() names it.
Subject subject_named(const std::string& model, const Warn& warn);

/// Tells networks apart by their weights.
std::uint64_t digest_of(const Weights& weights);

}  // namespace tablut
