#include "tools/analysis/analysis.h"

#include <algorithm>

#include "core/movement.h"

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

Verdict Verdict::one_ply_earlier() const {
  return {chances, proof ? std::optional(proof->one_ply_earlier()) : std::nullopt};
}

Analysis summarise(const Tree& tree, std::size_t most_moves, std::optional<Move> left_out) {
  const Node& root = tree.root();
  Analysis analysis{{root.chances, root.proof}};
  analysis.visits = root.visits;
  bool has_best = false;
  for (const Edge& edge : ranked_edges(tree, root)) {
    const Node& child = tree.child(edge);
    if (!child.has_value() && (has_best || edge.move == left_out)) {
      analysis.unsearched.push_back({edge.move, edge.prior});
    } else if (analysis.moves.size() < most_moves) {
      const Verdict after{child.has_value() ? child.chances : root.chances, child.proof};
      analysis.moves.push_back(
          {after.one_ply_earlier(), edge.move, child.visits, edge.prior, best_line(tree, edge)});
      has_best |= edge.move != left_out;
    }
  }
  return analysis;
}

Analysis summarise(Outcome outcome) {
  Analysis analysis{{Chances::certain(outcome.result), Proof{outcome.result, 0}}};
  analysis.stopped = Stop::kProof;
  return analysis;
}

std::vector<Move> escape_lines(const Game& game) {
  std::vector<Move> lines;
  if (game.over()) return lines;
  const Variant& variant = game.variant();
  const Square king = game.position().king;
  for (const Square exit : destinations(variant, game.position(), king) & variant.escapes()) {
    lines.emplace_back(king, exit);
  }
  return lines;
}

}  // namespace tablut
