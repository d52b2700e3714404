#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "tools/arena/estimate.h"

namespace tablut {

enum class Fairness : std::uint8_t { kFair, kUnsure, kUnfair, kMostlyDrawn };
inline constexpr std::array<std::string_view, 4> kFairnessNames{"fair", "unsure", "unfair",
                                                                "mostly drawn"};

/// How fair and how decisive some games show a rule set to be. Intervals are 95%.
struct Standing {
  /// `networks` has the trials of each, with White's points.
  explicit Standing(const std::vector<std::vector<ScoredGame>>& networks);

  int games = 0;
  double white_score = 0;
  Interval score_interval{};
  double drawn = 0;

  /// The share of the games won by the side that wins fewer. It is half of the decisive share
  /// less the favourite's lead, so it reaches one half only if the rules are both fair and
  /// decisive.
  double merit = 0;
  Interval merit_interval{};

  /// Fair if the score's whole interval is within `tolerance` of one half, unfair if none of it is.
  [[nodiscard]] Fairness fairness(double tolerance) const;
};

}  // namespace tablut
