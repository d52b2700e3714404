#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "core/game.h"
#include "mcts/evaluator.h"
#include "mcts/proof.h"
#include "mcts/puct.h"

namespace tablut {

struct MoveAnalysis {
  Move move;
  std::uint32_t visits;
  float prior;
  Chances chances;
  std::optional<Proof> proof;  ///< Its plies count the move itself.
  std::vector<Move> line;      ///< Best play, beginning with the move.
};

struct Analysis {
  Chances chances;
  std::optional<Proof> proof;
  std::uint32_t visits = 0;
  /// Best first. Moves that were neither searched nor proven are left out.
  std::vector<MoveAnalysis> moves;
};

/// Searches until the options' limits, a proof, or until `keep_going` says no.
/// A finished game gives its result and no moves.
Analysis analyze(const Game& game, Evaluator& evaluator, const PuctOptions& options,
                 const std::function<bool()>& keep_going);

}  // namespace tablut
