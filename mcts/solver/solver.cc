#include "mcts/solver/solver.h"

#include "mcts/solver/rounds.h"

namespace tablut {

Solution solve(const Game& game, Evaluator& evaluator, const SolveOptions& options) {
  Rounds rounds(game, evaluator, options);
  std::optional<Limit> stopped_by;
  try {
    for (std::int64_t nodes = Rounds::kFirstNodes; !rounds.finished(); nodes *= 2)
      rounds.play(nodes);
  } catch (const Budget::Spent& spent) {
    stopped_by = spent.limit;
  }
  Solution solution = rounds.solution();
  solution.stopped_by = stopped_by;
  return solution;
}

}  // namespace tablut
