#include "mcts/puct_player.h"

#include <vector>

namespace tablut {

void PuctPlayer::new_game(std::uint64_t seed) {
  random_.seed(seed);
  driver_.reset();
  thinking_ = false;
}

Move PuctPlayer::sample_move() {
  const std::span<const Edge> edges = driver_->search().tree().root().edges();
  std::vector<double> weights;
  for (const Edge& edge : edges) {
    // The trace of the prior decides when no move has had a visit.
    weights.push_back(edge.decided() ? 0 : edge.visits + 1e-6 * edge.prior);
  }
  const Move move =
      edges[std::discrete_distribution<std::size_t>(weights.begin(), weights.end())(random_)].move;
  for (const MoveGroup& images : driver_->search().options().root_groups) {
    if (images.front() == move) return random_element(random_, images);
  }
  return move;
}

std::optional<Decision> PuctPlayer::think(const Game& game, QueryQueue& queue) {
  if (!driver_)
    driver_ = std::make_unique<PuctDriver>(make_prover_ ? make_prover_(evaluator_) : nullptr);
  if (std::exchange(thinking_, true)) {
    driver_->collect();
  } else {
    driver_->start(game, options_, {}, time_);
  }
  while (!driver_->stopped()) {
    if (driver_->extend(queue, evaluator_)) return std::nullopt;
  }
  thinking_ = false;
  const Node& root = driver_->search().tree().root();
  const bool samples = game.plies() < sampled_plies_ && root.proven == 0;
  return Decision{.move = samples ? sample_move() : driver_->search().ranked_moves().front().move,
                  .chances = root.chances(),
                  .policy = {}};
}

}  // namespace tablut
