#pragma once

#include <optional>

#include "mcts/solver/best_first.h"
#include "mcts/solver/team.h"

namespace tablut {

/// One side's searches, and how far they have come.
struct Attacker {
  Attacker(const Game& game, Side side, Budget& budget, Crew& crew)
      : knowledge(side, budget), team(game, knowledge, crew) {}

  Knowledge knowledge;
  Team team;
  std::optional<BestFirst> best_first;
  int at_least = 0;  ///< It has no win in fewer plies.
  int at_most = 0;   ///< Longer wins are not wanted.
  Found win;

  [[nodiscard]] bool done() const { return at_least > at_most; }
};

}  // namespace tablut
