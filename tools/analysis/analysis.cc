#include "tools/analysis/analysis.h"

#include <algorithm>

namespace tablut {
namespace {

/// Plays out a short win, whose proof may have left no nodes in the tree.
void finish_win(Game& game, Proof proof) {
  const Side winner = proof.result == Result::kWhite ? Side::kWhite : Side::kBlack;
  for (int plies = proof.plies - 1; !game.over(); --plies) {
    const Side mover = game.mover();
    game.play(std::ranges::max(game.legal_moves(), {}, [&](Move move) {
      game.play(move);
      const std::optional<Proof> rest = prove_win(game, winner, plies);
      game.undo();
      return preference(rest, mover);
    }));
  }
}

std::vector<Move> best_line(const Tree& tree, Edge edge) {
  Game game = tree.game();
  while (true) {
    game.play(edge.move);
    const Node& node = tree.child(edge);
    if (node.decided() && node.proof->plies < kExhaustivePlies) {
      finish_win(game, *node.proof);
      break;
    }
    if (node.opened == 0) break;
    edge = ranked_edges(tree, node).front();
    // Here every move that was tried loses, but an untried one may not.
    if (!node.proof && tree.child(edge).decided()) break;
  }
  const std::vector<Move> moves = game.moves();
  return {moves.begin() + tree.game().plies(), moves.end()};
}

}  // namespace

Analysis analyze(const Game& game, Evaluator& evaluator, const PuctOptions& options,
                 const std::function<bool()>& keep_going) {
  if (const auto outcome = game.outcome()) {
    return {.chances = Chances::certain(outcome->result),
            .proof = Proof{outcome->result, 0},
            .moves = {}};
  }
  PuctSearch search(evaluator, options);
  search.start(game);
  const Tree& tree = search.tree();
  QueryQueue queue;
  while ((tree.root().visits == 0 || keep_going()) && search.extend(queue)) {
    queue.submit();
    queue.wait();
    search.collect();
  }

  const Node& root = tree.root();
  Analysis analysis{
      .chances = root.chances, .proof = root.proof, .visits = root.visits, .moves = {}};
  for (const Edge& edge : ranked_edges(tree, root)) {
    const Node& child = tree.child(edge);
    if (!child.has_value() && !analysis.moves.empty()) continue;
    analysis.moves.push_back(
        {.move = edge.move,
         .visits = child.visits,
         .prior = edge.prior,
         .chances = child.has_value() ? child.chances : root.chances,
         .proof = child.proof ? std::optional(child.proof->one_ply_earlier()) : std::nullopt,
         .line = best_line(tree, edge)});
  }
  return analysis;
}

}  // namespace tablut
