#pragma once

#include <optional>

#include "mcts/solver/best_first.h"
#include "mcts/solver/strategy.h"
#include "mcts/solver/team.h"
#include "mcts/solver/zones/zone_prover.h"

namespace tablut {

/// One side's searches, and how far they have come.
struct Attacker {
  Attacker(const Game& game, Side side, const Guide& guide, Budget& budget, Crew& crew)
      : knowledge(side, budget), team(game, knowledge, crew) {
    if (side == Side::kWhite) zones.emplace(game, guide, budget, crew);
  }

  Knowledge knowledge;
  Team team;
  std::optional<BestFirst> best_first;
  std::optional<ZoneProver> zones;  ///< Only White has them.
  int at_least = 0;                 ///< It has no win in fewer plies.
  int at_most = 0;                  ///< Longer wins are not wanted.
  std::optional<Strategy> win;

  [[nodiscard]] bool done() const { return at_least > at_most; }
};

}  // namespace tablut
