#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "tools/arena/statistics.h"

namespace tablut {

/// A match between two players, known by any numbers, from the first one's view.
struct RatedMatch {
  std::int64_t player = 0;
  std::int64_t opponent = 0;
  WinDrawLoss as_white;
  WinDrawLoss as_black;
  /// What each game counts as: less than 1 if some repeat.
  double weight = 1;
};

/// Elo above the player with the lowest number.
struct Rating {
  std::int64_t player = 0;
  double elo = 0;
  Interval interval{};  ///< 95%.
  /// How much better it plays each colour than that player plays that colour.
  double white_elo = 0;
  double black_elo = 0;
};

struct RatingTable {
  std::vector<Rating> ratings;  ///< In the order of the players' numbers.
  /// The Elo that White is worth, on these openings, between equal players.
  double white_advantage = 0;
};

/// Fits the logistic model in which White's expected score depends on the two ratings and on
/// White's advantage. The intervals take draws as coin tosses, which makes them a little wide.
///
/// The prior keeps a clean sweep's rating finite: with each colour, a player has about a fifth of a
/// drawn game, shared among its matches.
RatingTable fit_ratings(std::span<const RatedMatch> matches);

}  // namespace tablut
