#include "mcts/even_move.h"

#include <algorithm>
#include <vector>

#include "mcts/proof.h"

namespace tablut {

std::optional<Chances> play_toward_even(Game& game, Evaluator& evaluator, int choices,
                                        Random& random) {
  const MoveList legal = game.legal_moves();
  std::vector<Query> queries(choices);
  std::vector<Move> moves;
  std::vector<Query*> batch;
  for (Query& query : queries) {
    const Move move = random_element(random, legal);
    game.play(move);
    if (!prove_leaf(game, query.moves)) {
      query.ask(game, query.moves);
      batch.push_back(&query);
      moves.push_back(move);
    }
    game.undo();
  }
  if (batch.empty()) return std::nullopt;
  evaluator.evaluate(batch);
  const auto best = std::ranges::min_element(
      batch, {}, [](const Query* query) { return lead_in(query->chances); });
  game.play(moves[best - batch.begin()]);
  return (*best)->chances;
}

}  // namespace tablut
