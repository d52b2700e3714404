#pragma once

#include "core/base/settings.h"

namespace tablut {

struct StartOptions {
  double usual_share = 0.2;
  double branch_share = 0.5;
  int random_plies = 6;
  int evening_plies = 0;

  void declare(Settings& settings) {
    settings.number("usual_share", usual_share, {0.0, 1.0},
                    "The share of games from the rules' own start.");
    settings.number("branch_share", branch_share, {0.0, 1.0},
                    "Of the rest, the share that turn off an earlier game.");
    settings.number("random_plies", random_plies, {1, 100},
                    "The others begin after up to this many random plies.");
    settings.number("evening_plies", evening_plies, {0, 100},
                    "A lopsided start gets up to this many more plies, chosen to even it.");
  }
};

}  // namespace tablut
