#pragma once

#include <cstdint>

#include "core/base/settings.h"

namespace tablut {

struct ReplayOptions {
  int first_window = 20'000;
  double growth = 0.75;
  int memory_mb = 1000;
  int held_every = 20;
  double outcome_weight = 0.9;

  void declare(Settings& settings);

  /// How many of the newest positions to train on, when `total` have been played. KataGo's rule:
  /// all of them at first, then a share that shrinks as the network changes more slowly.
  [[nodiscard]] std::int64_t window_size(std::int64_t total) const;
};

}  // namespace tablut
