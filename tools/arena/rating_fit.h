#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "tools/arena/statistics.h"

namespace tablut {

/// A match between two of a run's checkpoints, named by their steps, from the first one's view.
struct RatedMatch {
  std::int64_t steps = 0;
  std::int64_t opponent = 0;
  Record as_white;
  Record as_black;
};

/// Elo above the earliest checkpoint.
struct Rating {
  std::int64_t steps = 0;
  double elo = 0;
  Interval interval{};  ///< 95%.
  /// How much better it plays each colour than the earliest checkpoint plays that colour.
  double white_elo = 0;
  double black_elo = 0;
};

struct RatingTable {
  std::vector<Rating> ratings;  ///< By steps.
  /// The Elo that White is worth, on these openings, between equal players.
  double white_advantage = 0;
};

/// Fits the logistic model in which White's expected score depends on the two ratings and on
/// White's advantage. The intervals take games as independent and draws as coin tosses, which
/// makes them a little wide.
RatingTable fit_ratings(std::span<const RatedMatch> matches);

}  // namespace tablut
