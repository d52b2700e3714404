#include <algorithm>
#include <utility>

#include "mcts/puct.h"

namespace tablut {

void PuctDriver::start(const Game& game, PuctOptions options, const Scope& scope,
                       std::optional<std::chrono::milliseconds> time) {
  deadline_.reset();
  if (time) deadline_ = std::chrono::steady_clock::now() + *time;
  batches_out_ = 0;
  extended_last_ = false;
  stop_.reset();

  options.lines = scope.lines;
  options.root_groups = root_groups(game, scope, options.left_out);
  options.screens_root = !scope.bare;
  search_.set_options(options);
  search_.start(game);
  // With no batch out, this only looks over a tree that was kept.
  search_.collect();
}

std::optional<Stop> PuctDriver::advance(QueryQueue& queue, bool overlaps,
                                        const std::function<bool()>& keep_going) {
  const bool newest_waits = overlaps && extended_last_;
  if (batches_out_ > (newest_waits ? 1 : 0)) {
    search_.collect();
    --batches_out_;
  }
  if (!stop_) stop_ = reason_to_stop(keep_going);
  extended_last_ = !stop_ && search_.extend(queue);
  if (extended_last_) ++batches_out_;
  return batches_out_ == 0 ? stop_ : std::nullopt;
}

std::optional<Stop> PuctDriver::reason_to_stop(const std::function<bool()>& keep_going) const {
  const std::uint32_t visits = search_.tree().root().visits;
  if (search_.settled()) return Stop::kProof;
  if (visits >= search_.options().visits) return Stop::kVisits;
  if (visits == 0) return std::nullopt;
  if (deadline_ && std::chrono::steady_clock::now() >= *deadline_) return Stop::kTime;
  if (keep_going && !keep_going()) return Stop::kCancelled;
  return std::nullopt;
}

void PuctPlayer::new_game(std::uint64_t seed) {
  random_.seed(seed);
  driver_.reset();
  thinking_ = false;
}

Move PuctPlayer::sample_move() {
  const Tree& tree = driver_->search().tree();
  const std::span<const Edge> edges = tree.opened_edges(tree.root());
  std::vector<double> weights;
  for (const Edge& edge : edges) {
    const Node& child = tree.child(edge);
    // The trace of the prior decides when no move has had a visit.
    weights.push_back(child.decided() ? 0 : child.visits + 1e-6 * edge.prior);
  }
  const Move move =
      edges[std::discrete_distribution<std::size_t>(weights.begin(), weights.end())(random_)].move;
  for (const MoveGroup& images : driver_->search().options().root_groups) {
    if (images.front() == move) return random_element(random_, images);
  }
  return move;
}

std::optional<Decision> PuctPlayer::think(const Game& game, QueryQueue& queue) {
  if (!driver_) driver_.emplace(evaluator_);
  if (!std::exchange(thinking_, true)) driver_->start(game, options_, {}, movetime_);
  const Tree& tree = driver_->search().tree();
  while (!driver_->advance(queue)) {
    if (tree.root().in_flight > 0) return std::nullopt;
  }
  thinking_ = false;
  const bool samples = game.plies() < sampled_plies_ && !tree.root().proof;
  return Decision{.move = samples ? sample_move() : ranked_edges(tree, tree.root()).front().move,
                  .chances = tree.root().chances,
                  .policy = {}};
}

}  // namespace tablut
