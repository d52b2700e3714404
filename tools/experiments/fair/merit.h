#pragma once

#include <string_view>

#include "tools/arena/estimate.h"

namespace tablut {

/// How fair and how decisive some games show a rule set to be. Intervals are 95%.
struct Merit {
  /// The points are White's.
  explicit Merit(const GamesByNetwork& networks);

  int games = 0;
  double white_score = 0;
  Interval score_interval{};
  double drawn = 0;

  /// The share of the games won by the side that wins fewer. It is half of the decisive share
  /// less the favourite's lead, so it reaches one half only if the rules are both fair and
  /// decisive.
  double value = 0;
  Interval interval{};

  /// `fair` if the score's whole interval is within `tolerance` of one half, `unfair` if none of it
  /// is, and otherwise `unsure`; or `mostly drawn`.
  [[nodiscard]] std::string_view verdict(double tolerance) const;
};

}  // namespace tablut
