#include "tools/experiments/fair/merit.h"

#include <algorithm>

namespace tablut {

Merit::Merit(const GamesByNetwork& networks) : drawn(share_of(networks, {1}).mean()) {
  const Estimate score(networks);
  games = score.games().size();
  white_score = score.mean();
  score_interval = score.interval();

  const Estimate white = share_of(networks, {2});
  const Estimate black = share_of(networks, {0});
  value = std::min(white.mean(), black.mean());
  const auto [white_low, white_high] = white.interval();
  const auto [black_low, black_high] = black.interval();
  interval = {std::min(white_low, black_low), std::min({white_high, black_high, 0.5})};
}

std::string_view Merit::verdict(double tolerance) const {
  const auto [low, high] = score_interval;
  if (high < 0.5 - tolerance || low > 0.5 + tolerance) return "unfair";
  if (drawn > 0.5) return "mostly drawn";
  return low >= 0.5 - tolerance && high <= 0.5 + tolerance ? "fair" : "unsure";
}

}  // namespace tablut
