#include "mcts/solver/zones/guide.h"

#include <span>

namespace tablut {
namespace {

// A chance says little once the win is sure, so the length must stand in for the rest. And
// self-play leaves a policy too sure of itself.
constexpr float kCostOfAPly = 0.3F;
constexpr float kMostPliesLeft = 40;
constexpr float kWhitesGapShare = 0.5F;
constexpr float kBlacksGapShare = 0.3F;

}  // namespace

float Guide::judge(Query& query) const {
  evaluator_->evaluate(std::array{&query});
  float cost = cost_of_chance(query.chances.white);
  float share = 1;
  if (!knows_costs_) {
    cost += kCostOfAPly * std::min(query.plies_left.value_or(0), kMostPliesLeft);
    share = query.position.mover == Side::kWhite ? kWhitesGapShare : kBlacksGapShare;
  }
  const auto logits = std::span(query.logits).first(query.moves.size());
  const float top = logits.empty() ? 0 : std::ranges::max(logits);
  for (float& logit : logits) logit = share * (top - logit);
  return cost;
}

float Guide::cost(const Game& game) const {
  Query query = guides_query(game.position(), game.plies());
  // Some evaluators want moves to judge.
  query.moves = game.legal_moves();
  return judge(query);
}

}  // namespace tablut
