#pragma once

#include "core/base/settings.h"

namespace tablut {

/// How a run's checkpoints are rated against each other, and against the shipped network.
struct RatingOptions {
  double minutes = 4;
  int games = 40;
  int visits = 16;

  void declare(Settings& settings) {
    settings.number("minutes", minutes, {0.01, 1e6}, "How often 'tablut run' rates a checkpoint.");
    settings.number("games", games, {2, 100'000}, "Games against each opponent.");
    settings.number("visits", visits, {1, 1'000'000}, "Visits a move in those games.");
  }
};

}  // namespace tablut
