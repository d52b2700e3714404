#include "tools/experiments/fair/standing.h"

#include <algorithm>

namespace tablut {

Standing::Standing(const std::vector<std::vector<ScoredGame>>& networks) {
  for (const std::vector<ScoredGame>& trials : networks) games += static_cast<int>(trials.size());
  const Estimate score(networks);
  white_score = score.mean();
  score_interval = score.interval();
  drawn = share_of(networks, {1}).mean();

  const Estimate white = share_of(networks, {2});
  const Estimate black = share_of(networks, {0});
  merit = std::min(white.mean(), black.mean());
  const auto [white_low, white_high] = white.interval();
  const auto [black_low, black_high] = black.interval();
  merit_interval = {std::min(white_low, black_low), std::min({white_high, black_high, 0.5})};
}

Fairness Standing::fairness(double tolerance) const {
  const auto [low, high] = score_interval;
  if (high < 0.5 - tolerance || low > 0.5 + tolerance) return Fairness::kUnfair;
  if (drawn > 0.5) return Fairness::kMostlyDrawn;
  return low >= 0.5 - tolerance && high <= 0.5 + tolerance ? Fairness::kFair : Fairness::kUnsure;
}

}  // namespace tablut
