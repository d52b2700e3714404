#pragma once

#include <cstdint>
#include <vector>

#include "core/base/settings.h"

namespace tablut {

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

  /// The visits at which the trend over training and the search odds are measured.
  [[nodiscard]] int middle_visits() const { return visits[(visits.size() - 1) / 2]; }
};

}  // namespace tablut
