#pragma once

#include "core/game.h"
#include "mcts/evaluator.h"

namespace tablut {

/// All that a network is told, beside the rules: a position, and a little of its history.
struct Situation {
  Position position;
  bool repeated = false;
  int quiet_plies = 0;  ///< Since the last capture.
  int plies = 0;

  static Situation of(const Game& game) {
    return {game.position(), game.repeated(), game.quiet_plies(), game.plies()};
  }
  static Situation of(const Query& query) {
    return {query.position, query.repeated, query.quiet_plies, query.plies};
  }
};

}  // namespace tablut
