#pragma once

#include <cstdint>

#include "core/base/settings.h"

namespace tablut {

struct SelfPlayOptions {
  enum class Sides : std::uint8_t { kBoth, kWhite, kBlack };

  int games_per_thread = 16;
  int max_plies = 200;
  double shard_seconds = 3;
  double patience_minutes = 10;
  Sides side = Sides::kBoth;

  void declare(Settings& settings) {
    settings.number("games_per_thread", games_per_thread, {1, 16'384},
                    "Games in play on each thread. A batch is half of them.");
    settings.number("max_plies", max_plies, {1, 10'000},
                    "A game is cut off after this many searched plies.");
    settings.number("shard_seconds", shard_seconds, {0.1, 3600.0},
                    "How often finished games are written out.");
    settings.number("patience_minutes", patience_minutes, {0.001, 1e6},
                    "With --follow, a worker or trainer ends after so long without the other.");
    settings.choice("side", side, {"both", "white", "black"},
                    "The side that learns. The run's first network plays any other.");
  }
};

}  // namespace tablut
