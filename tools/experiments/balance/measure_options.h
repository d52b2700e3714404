#pragma once

#include <cstdint>
#include <vector>

#include "core/base/settings.h"

namespace tablut {

/// How the games that measure a variant are played.
struct MeasureOptions {
  static constexpr int kNewestSearch = 2;

  /// In each cell, shared out among its networks.
  int games = 200;
  /// Both lists are in rising order.
  std::vector<int> visits{16, 64, 256};
  std::vector<int> nodes{1000, 10'000};
  int sampled_plies = 12;
  int max_plies = 400;
  bool odds = true;
  std::int64_t seed = 1;
  /// A study adds to its stored games, so its players must not change with the search's defaults.
  int search_version = kNewestSearch;

  void declare(Settings& settings);

  /// The visits at which the trend over training and the search odds are measured.
  [[nodiscard]] int middle_visits() const { return visits[(visits.size() - 1) / 2]; }
};

}  // namespace tablut
