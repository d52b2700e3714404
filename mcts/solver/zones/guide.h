#pragma once

#include <algorithm>
#include <cmath>

#include "mcts/evaluator.h"

// A cost is the logarithm of the work that a proof of White's win is guessed to need.
namespace tablut {

/// A network that is trained on costs gives White the chance exp(-cost / kCostScale).
inline constexpr float kCostScale = 12;
inline constexpr float kHighestCost = 55;
/// Replies share their answers, so their work adds up as a norm of this exponent's inverse.
inline constexpr float kSharing = 0.7F;

inline float chance_of_cost(float cost) { return std::exp(-cost / kCostScale); }
inline float cost_of_chance(float chance) {
  return -kCostScale * std::log(std::max(chance, chance_of_cost(kHighestCost)));
}

/// About the evaluations that a search by zones takes.
inline double work_of_cost(float cost) { return std::exp(0.8 * cost); }

/// A zone has no history, so every question about one pretends to the same.
inline constexpr int kGuidesQuietPlies = 2;

/// It has no moves yet.
inline Query guides_query(const Position& position, int plies = 0) {
  Query query;
  query.position = position;
  query.quiet_plies = kGuidesQuietPlies;
  query.plies = plies;
  return query;
}

/// Guesses costs by a network, which must outlive it.
class Guide {
 public:
  /// `of_costs` is a network that was trained on costs. If it is null, `ordinary` must do.
  explicit Guide(Evaluator& ordinary, Evaluator* of_costs = nullptr)
      : evaluator_(of_costs != nullptr ? of_costs : &ordinary), knows_costs_(of_costs != nullptr) {}

  /// The cost of the query's position. Each logit becomes the gap by which that move falls short of
  /// its side's best.
  float judge(Query& query) const;
  /// The game must not be over.
  [[nodiscard]] float cost(const Game& game) const;

 private:
  Evaluator* evaluator_;
  bool knows_costs_;
};

}  // namespace tablut
