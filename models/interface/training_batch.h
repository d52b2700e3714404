#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "mcts/player.h"
#include "models/interface/situation.h"

namespace tablut {

/// A position, and what a network should make of it.
struct Example {
  const Variant* variant = nullptr;
  Situation situation;
  Chances value;
  float length = 0;  ///< The logarithm of the plies still to play, over their usual number.
  Board future;      ///< Some plies on.
  Square king_end = 0;
  std::uint32_t policy_begin = 0;
  std::uint32_t policy_size = 0;  ///< With none, the example teaches no policy.
};

struct TrainingBatch {
  std::vector<Example> examples;
  std::vector<MoveShare> shares;

  /// The legal moves that it leaves out have no share.
  [[nodiscard]] std::span<const MoveShare> policy(const Example& example) const {
    return std::span(shares).subspan(example.policy_begin, example.policy_size);
  }
};

}  // namespace tablut
