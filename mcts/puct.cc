#include "mcts/puct.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <tuple>
#include <utility>

namespace tablut {
namespace {

std::ptrdiff_t undecided_moves(const Tree& tree, std::optional<Move> left_out) {
  return std::ranges::count_if(tree.opened_edges(tree.root()), [&](const Edge& edge) {
    return !tree.child(edge).decided() && edge.move != left_out;
  });
}

}  // namespace

PuctSearch::PuctSearch(Evaluator& evaluator, const PuctOptions& options)
    : evaluator_(evaluator), options_(options), leaves_(options.batch) {}

void PuctSearch::start(const Game& game) {
  tree_.advance_to(game);
  looked_for_short_win_ = false;
}

void PuctSearch::set_options(const PuctOptions& options) {
  options_ = options;
  leaves_.resize(options.batch);
}

void PuctSearch::look_for_short_win() {
  const Node& root = tree_.root();
  const bool worthwhile =
      root.proof ? preference(root.proof, root.mover) > 0 && root.proof->plies > kExhaustivePlies
                 : options_.exhaustive_root && root.visits > 0;
  if (!worthwhile || std::exchange(looked_for_short_win_, true)) return;
  tree_.prove_root_moves(
      [winner = root.mover](Game& game) { return prove_win(game, winner, kExhaustivePlies - 1); });
}

void PuctSearch::collect() {
  for (const Leaf& leaf : std::span(leaves_).first(waiting_)) tree_.complete(leaf);
  waiting_ = 0;
  look_for_short_win();
}

bool PuctSearch::settled() const {
  const Node& root = tree_.root();
  if (root.visits == 0) return false;
  // Pruning would forget how a proof goes on.
  if (root.proof && tree_.bytes() >= options_.max_tree_bytes) return true;
  // After a slow win is proven, the other moves may still hold a quicker one.
  if (root.proof &&
      (root.proof->result != win_for(root.mover) || root.proof->plies <= kExhaustivePlies + 2)) {
    return true;
  }
  return (root.proof || options_.left_out) && undecided_moves(tree_, options_.left_out) == 0;
}

bool PuctSearch::finished() const {
  const Node& root = tree_.root();
  return root.visits + root.in_flight >= options_.visits || settled();
}

bool PuctSearch::extend(QueryQueue& queue) {
  if (finished()) return false;
  if (tree_.bytes() >= options_.max_tree_bytes) tree_.prune_to(options_.max_tree_bytes / 2);
  constexpr std::size_t kVisitsPerLeaf = 16;
  const std::size_t tries = std::min(options_.batch, 1 + tree_.root().visits / kVisitsPerLeaf);
  const Tree::Selector selector = [this](const Node& node) { return select(node); };
  for (std::size_t i = 0; i < tries && !finished(); ++i) {
    const Tree::Descent descent = tree_.descend(selector, leaves_[waiting_]);
    if (descent == Tree::Descent::kCollided) break;
    if (descent == Tree::Descent::kNeedsAnswer) queue.add(evaluator_, leaves_[waiting_++].query);
  }
  return true;
}

std::size_t PuctSearch::select(const Node& node) const {
  const std::span<const Edge> edges = tree_.opened_edges(node);
  float tried_prior = 0;
  for (const Edge& edge : edges) tried_prior += tree_.child(edge).visits > 0 ? edge.prior : 0;
  const float untried_score =
      node.chances.score(node.mover) - options_.first_play_reduction * std::sqrt(tried_prior);
  const float reach =
      options_.exploration * std::sqrt(static_cast<float>(node.visits + node.in_flight));

  const bool leaves_one_out = options_.left_out && &node == &tree_.root();
  std::size_t best = edges.size();
  const Edge* next = tree_.next_edge(node);
  float best_urgency =
      next != nullptr ? untried_score + reach * next->prior : std::numeric_limits<float>::lowest();
  for (std::size_t i = 0; i < edges.size(); ++i) {
    const Node& child = tree_.child(edges[i]);
    if (child.decided() || (leaves_one_out && edges[i].move == options_.left_out)) continue;
    const auto visits = static_cast<float>(child.visits);
    const auto waiting = static_cast<float>(child.in_flight);
    float score = child.has_value() ? child.chances.score(node.mover) : untried_score;
    // Leaves in flight count as losses, which steers the rest of the batch elsewhere.
    if (waiting > 0) score *= visits / (visits + waiting);
    const float urgency = score + reach * edges[i].prior / (1 + visits + waiting);
    if (urgency > best_urgency) {
      best = i;
      best_urgency = urgency;
    }
  }
  return best;
}

std::vector<Edge> ranked_edges(const Tree& tree, const Node& node) {
  const std::span<const Edge> opened = tree.opened_edges(node);
  std::vector<Edge> edges(opened.begin(), opened.end());
  std::ranges::stable_sort(edges, std::greater(), [&](const Edge& edge) {
    const Node& child = tree.child(edge);
    const float score = child.visits > 0 ? child.chances.score(node.mover) : 0;
    return std::tuple(preference(child.proof, node.mover), child.visits, score, edge.prior);
  });
  return edges;
}

void PuctPlayer::new_game(std::uint64_t seed) {
  random_.seed(seed);
  search_.reset();
  thinking_since_.reset();
}

bool PuctPlayer::may_stop_early() const {
  const Tree& tree = search_->tree();
  if (tree.root().visits == 0) return false;
  if (undecided_moves(tree, options_.left_out) == 1) return true;
  return movetime_ && std::chrono::steady_clock::now() - *thinking_since_ >= *movetime_;
}

Move PuctPlayer::sample_move() {
  const Tree& tree = search_->tree();
  const std::span<const Edge> edges = tree.opened_edges(tree.root());
  std::vector<double> weights;
  for (const Edge& edge : edges) {
    const Node& child = tree.child(edge);
    // The trace of the prior decides when no move has had a visit.
    weights.push_back(child.decided() ? 0 : child.visits + 1e-6 * edge.prior);
  }
  return edges[std::discrete_distribution<std::size_t>(weights.begin(), weights.end())(random_)]
      .move;
}

std::optional<Decision> PuctPlayer::think(const Game& game, QueryQueue& queue) {
  if (!thinking_since_) {
    thinking_since_ = std::chrono::steady_clock::now();
    if (!search_) search_.emplace(evaluator_, options_);
    search_->start(game);
  }
  for (search_->collect(); !may_stop_early() && search_->extend(queue); search_->collect()) {
    if (search_->tree().root().in_flight > 0) return std::nullopt;
  }
  thinking_since_.reset();
  const Tree& tree = search_->tree();
  const bool samples = game.plies() < sampled_plies_ && !tree.root().proof;
  return Decision{.move = samples ? sample_move() : ranked_edges(tree, tree.root()).front().move,
                  .chances = tree.root().chances,
                  .policy = {}};
}

}  // namespace tablut
