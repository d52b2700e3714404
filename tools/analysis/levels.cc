#include "tools/analysis/levels.h"

#include <cmath>
#include <random>
#include <vector>

namespace tablut {

Move choose_move(Analyzer& analyzer, const Game& game, const Level& level, Random& random,
                 const std::function<bool()>& keep_going) {
  // What a hint or an analysis has found must not help a low level.
  analyzer.forget();
  const Analysis analysis =
      analyzer.analyze(game, {.visits = level.visits}, {.keep_going = keep_going});
  if (level.temperature == 0 || analysis.proof) return analysis.moves.front().move;

  std::vector<Move> moves;
  std::vector<double> weights;
  const auto offer = [&](Move move, double share) {
    moves.push_back(move);
    weights.push_back(std::pow(share, 1 / level.temperature));
  };
  for (const MoveAnalysis& move : analysis.moves) {
    if (preference(move.proof, game.mover()) < 0) continue;
    offer(move.move, static_cast<double>(move.visits) + move.prior);
  }
  for (const auto [move, prior] : analysis.unsearched) offer(move, prior);
  return moves[std::discrete_distribution<std::size_t>(weights.begin(), weights.end())(random)];
}

}  // namespace tablut
