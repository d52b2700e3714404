#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "core/game.h"
#include "mcts/evaluator.h"
#include "mcts/solver/budget.h"
#include "mcts/solver/certificate.h"
#include "mcts/solver/progress.h"

namespace tablut {

struct SolveOptions {
  /// Asks for the exact answer: the quickest win, or that there is none within so many plies.
  /// Without it, the search spends only a while on shortening the first win that it proves.
  std::optional<int> max_plies = std::nullopt;
  SolveLimits limits = {};
  /// Told of the first win that is proved, and of each quicker one.
  std::function<void(Side winner, int plies, std::int64_t nodes)> on_win = [](auto...) {};
  int threads = 1;
  /// A network that is trained on the costs of proofs. It leads the search for the king's escape.
  Evaluator* guide = nullptr;
  /// Without this and `max_plies`, the first win that is proved is the answer.
  bool shortens = true;
  /// The search goes on from this, and is saved to it at the end.
  SolverProgress* progress = nullptr;
  /// Asked now and then whether to save it before that.
  std::function<bool()> time_to_save = [] { return false; };
};

struct Solution {
  /// Who wins, within how many plies, and how. Nothing if no win is proved.
  std::optional<Certificate> proof;
  /// There is a proof, and no win is quicker.
  bool quickest = false;
  /// The longest line of the proof. If that is the quickest, both sides play their best in it.
  std::vector<Move> line;
  /// Neither side can force a win in fewer plies than this.
  int at_least = 0;
  /// Set if a limit cut the search short. All of the above is still true.
  std::optional<Limit> stopped_by;

  std::int64_t nodes = 0;
  std::int64_t full_width_nodes = 0;  ///< The share of `nodes` that went into `at_least`.
  std::int64_t evaluations = 0;
};

/// Looks for a forced win by either side, under the game's rules and after its history. The
/// evaluator only orders the search: a poor one costs time, never truth. On one thread it gives the
/// same solution every time, unless `keep_going` stops it.
Solution solve(const Game& game, Evaluator& evaluator, const SolveOptions& options);

}  // namespace tablut
