#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "tools/arena/statistics.h"

namespace tablut {

/// Has every two players meet, so that each plays at least `options.games` games, and returns each
/// one's Elo over the first. `keep_going` is told the share that is done; nothing if it says no.
std::optional<std::vector<double>> rate_pool(std::span<const Contestant> players,
                                             const Variant& variant, const MatchOptions& options,
                                             const std::function<bool(double)>& keep_going);

/// A setting's Elo over the base's.
struct Gain {
  std::vector<double> seeds;  ///< Each network's, over the mean of the base's.
  double mean = 0;
  /// 95%. Nothing for the base itself, or with one seed.
  std::optional<Interval> interval;
};

/// `elos` has `seeds` networks for each setting, the base's first. The intervals are Student's, for
/// a difference of two means. They take the scatter between seeds, which includes the games' luck,
/// to be the same for every setting, so that a few seeds each are enough to estimate it.
std::vector<Gain> gains_over_base(std::span<const double> elos, int seeds);

}  // namespace tablut
