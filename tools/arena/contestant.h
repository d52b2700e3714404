#pragma once

#include <functional>
#include <memory>

#include "mcts/evaluator.h"
#include "mcts/player.h"
#include "tools/arena/player_spec.h"

namespace tablut {

/// One side of a match: a way to make its player for each game in play.
struct Contestant {
  /// Is given `network`, behind a cache of the thread's own.
  std::function<std::unique_ptr<Player>(Evaluator*)> make_player;
  std::shared_ptr<Evaluator> network = nullptr;
  /// It blocks or plays by the clock, so no other game may share its thread.
  bool needs_own_thread = false;
};

/// An `mcts` player needs `network`, which all its games share. For a game's first `varied_plies`,
/// it and `alphabeta` vary their moves by the seed.
Contestant make_contestant(const PlayerSpec& spec, std::shared_ptr<Evaluator> network,
                           int varied_plies = 0);

}  // namespace tablut
