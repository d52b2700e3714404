#include "tools/analysis/analysis.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "core/movement.h"
#include "core/tactics.h"

namespace tablut {
namespace {

/// Plays out a short win, whose proof may have left no nodes in the tree.
void finish_win(Game& game, Proof proof) {
  const Side winner = proof.winner();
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

/// A line that is borrowed from a mirror image, or from another order of moves, may end sooner.
bool play_if_possible(Game& game, Move move) {
  if (game.over() || !game.allows(move)) return false;
  game.play(move);
  return true;
}

/// Plays what the tree holds to be best, beginning with one of the root's edges.
void play_trees_line(const PuctSearch& search, Edge edge, Game& game) {
  while (play_if_possible(game, edge.move) && !game.over()) {
    if (edge.decided() && edge.proof()->plies < kExhaustivePlies) {
      finish_win(game, *edge.proof());
      return;
    }
    const Node* const node = edge.child;
    if (node == nullptr || node->opened == 0 || node->proven != edge.proven) return;
    edge = search.ranked_moves(*node).front();
    // Here every move that was tried loses, but an untried one may not.
    if (node->proven == 0 && edge.decided()) return;
  }
}

/// `proven` is the solver's line, if it has one.
std::vector<Move> best_line(const PuctSearch& search, Edge edge, const std::vector<Move>& proven) {
  Game game = search.tree().game();
  if (proven.empty()) play_trees_line(search, edge, game);
  for (const Move move : proven) {
    if (!play_if_possible(game, move)) break;
  }
  const std::vector<Move> moves = game.moves();
  return {moves.begin() + search.tree().game().plies(), moves.end()};
}

/// Only a short proof can be checked at once for a shorter one.
bool is_exact(const Game& reached, std::optional<Proof> proof) {
  if (!proof || proof->result == Result::kDraw || proof->plies > kExhaustivePlies) return false;
  const Side winner = proof->winner();
  Game game = reached;
  return proof->plies == 0 || !wins_within(game, winner, proof->plies - 1);
}

std::vector<Move> twins_of(const PuctSearch& search, Move move) {
  for (const MoveGroup& group : search.options().root_groups) {
    if (group.front() == move) return {group.begin() + 1, group.end()};
  }
  return {};
}

/// Gives the edges the network's own priors, in place of those that the search has tempered.
void restore_priors(const PuctSearch& search, std::span<Edge> edges) {
  if (!search.options().screens_root) return;
  float total = 0;
  for (Edge& edge : edges) {
    const auto images = static_cast<float>(1 + twins_of(search, edge.move).size());
    edge.prior = images * std::pow(edge.prior / images, search.options().policy_temperature);
    total += edge.prior;
  }
  for (Edge& edge : edges) edge.prior /= total;
}

Verdict verdict_of(const PuctSearch& search, const VisitStats& stats, const Game& game) {
  Verdict verdict{.chances = stats.chances(), .proof = stats.proof()};
  verdict.exact = is_exact(game, verdict.proof);
  if (!verdict.proof && search.has_forecasts()) verdict.plies_left = stats.plies_left;
  return verdict;
}

MoveAnalysis move_analysis(const PuctDriver& driver, const Edge& edge) {
  const PuctSearch& search = driver.search();
  const Tree& tree = search.tree();
  Game game = tree.game();
  game.play(edge.move);
  Verdict after =
      edge.has_value() ? verdict_of(search, edge, game) : Verdict{tree.root().chances()};
  const PuctDriver::Finding finding = driver.finding_on(edge);
  after.exact |= finding.exact;
  return {after.one_ply_earlier(),
          edge.move,
          edge.visits,
          edge.prior,
          best_line(search, edge, finding.line),
          twins_of(search, edge.move)};
}

/// Best first. Lines that have shared the visits evenly can be told apart only by their scores.
std::vector<Edge> ranked_lines(const PuctSearch& search) {
  const Tree& tree = search.tree();
  const Side mover = tree.root().mover;
  std::vector<Edge> edges = search.ranked_moves();
  const std::span lines = std::span(edges).first(std::min(edges.size(), search.options().lines));
  std::ranges::stable_sort(lines, std::greater(), [&](const Edge& edge) {
    return std::pair(preference(edge.proof(), mover),
                     edge.has_value() ? edge.chances().score(mover) : 0);
  });
  restore_priors(search, edges);
  return edges;
}

}  // namespace

Verdict Verdict::one_ply_earlier() const {
  return {chances, proof ? std::optional(proof->one_ply_earlier()) : std::nullopt, exact,
          plies_left ? std::optional(*plies_left + 1) : std::nullopt};
}

void Analysis::sharpen(float by) {
  power *= by;
  chances = sharpened(chances, by);
  for (MoveAnalysis& move : moves) move.chances = sharpened(move.chances, by);
}

Analysis Analysis::unsharpened() const {
  Analysis own = *this;
  own.sharpen(1 / power);
  return own;
}

Analysis summarise(const PuctDriver& driver, std::size_t most_moves) {
  const PuctSearch& search = driver.search();
  const Tree& tree = search.tree();
  const PuctOptions& options = search.options();
  const Node& root = tree.root();
  Analysis analysis(verdict_of(search, root, tree.game()));
  analysis.fort = root.fort;
  analysis.visits = root.visits;
  std::size_t wanted = options.screens_root ? options.lines : kMaxMoves;
  for (const Edge& edge : ranked_lines(search)) {
    const bool left_out = edge.move == options.left_out;
    if (!edge.has_value() && (wanted == 0 || left_out)) {
      analysis.unsearched.push_back({edge.move, edge.prior});
    } else if (analysis.moves.size() < most_moves) {
      analysis.moves.push_back(move_analysis(driver, edge));
      if (!left_out && wanted > 0) --wanted;
    }
  }
  // The root's own mean would count the lesser lines as much as the best.
  if (options.lines > 1 && !analysis.proof) {
    analysis.chances = analysis.moves.front().chances;
    analysis.plies_left = analysis.moves.front().plies_left;
  }
  if (root.decided()) analysis.exact |= driver.finding_on(search.ranked_moves().front()).exact;
  return analysis;
}

Analysis summarise(Outcome outcome) {
  Analysis analysis{{Chances::certain(outcome.result), Proof{outcome.result, 0}, true}};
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
