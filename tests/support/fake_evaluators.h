#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <functional>
#include <utility>

#include "mcts/evaluator.h"
#include "mcts/player.h"

namespace tablut {

/// Stands in for a network. It knows nothing, unless it is given opinions.
class FakeEvaluator final : public Evaluator {
 public:
  using Value = std::function<float(const Position&)>;
  using Logit = std::function<float(Move)>;

  /// `white` is White's chance; the rest is Black's.
  explicit FakeEvaluator(
      Value white = [](const Position&) { return 0.5F; }, Logit logit = [](Move) { return 0.0F; })
      : white_(std::move(white)), logit_(std::move(logit)) {}

  void evaluate(Batch batch) override {
    queries += batch.size();
    largest_batch = std::max(largest_batch.load(), batch.size());
    for (Query* query : batch) {
      const float white = white_(query->position);
      query->chances = {.white = white, .draw = 0, .black = 1 - white};
      std::ranges::transform(query->moves, query->logits.begin(), logit_);
      if (plies_left) query->plies_left = plies_left(query->position);
    }
  }

  Value plies_left;
  std::atomic<std::size_t> queries = 0;
  std::atomic<std::size_t> largest_batch = 0;

 private:
  Value white_;
  Logit logit_;
};

inline float count_material(const Position& position) {
  return 0.5F + 0.03F * static_cast<float>(2 * position.guards.count() - position.black.count());
}

/// Answers the player's queries until it has moved.
inline Decision decide(Player& player, const Game& game) {
  for (QueryQueue queue;; queue.wait()) {
    if (std::optional<Decision> decision = player.think(game, queue)) return *decision;
    queue.submit();
  }
}

}  // namespace tablut
