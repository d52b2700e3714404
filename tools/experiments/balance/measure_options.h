#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/base/settings.h"
#include "core/rules.h"

namespace tablut {

/// With fewer, a search visits the same few moves each time, and its games repeat.
inline constexpr int kFewestVisits = 4;

/// How the games that measure a variant are played.
struct MeasureOptions {
  /// In each cell, shared out among its networks.
  int games = 200;
  /// Both lists are in rising order.
  std::vector<int> visits{16, 64, 256};
  std::vector<int> nodes{1000, 10'000};
  int sampled_plies = 12;
  int max_plies = 400;
  bool odds = true;
  bool handicaps = false;
  std::int64_t seed = 1;

  void declare(Settings& settings);

  /// `max_plies`, unless the rules have a later deadline.
  [[nodiscard]] int cap_under(const Rules& rules) const {
    return rules.has_deadline() ? std::max(max_plies, rules.max_plies) : max_plies;
  }
  /// The visits at which the trend over training and the search odds are measured.
  [[nodiscard]] int middle_visits() const { return visits[(visits.size() - 1) / 2]; }
};

}  // namespace tablut
