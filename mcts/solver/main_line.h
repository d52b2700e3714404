#pragma once

#include <vector>

#include "mcts/solver/depth_first.h"
#include "mcts/solver/strategy.h"

namespace tablut {

/// The longest line of a strategy that wins the game which `search` works on. The game is left as
/// it was. If the strategy is the `quickest`, the loser's replies are those that truly last
/// longest, as far as the budget allows them to be told from those that it only answers slowly.
std::vector<Move> main_line(Game& game, Strategy strategy, DepthFirst& search, bool quickest);

}  // namespace tablut
