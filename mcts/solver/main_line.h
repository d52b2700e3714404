#pragma once

#include <vector>

#include "mcts/solver/depth_first.h"

namespace tablut {

/// The longest line of a plan that wins the game which `search` works on. The game is left as it
/// was. If the plan is the `quickest`, the loser's replies are those that truly last longest, as
/// far as the budget allows them to be told from those that the plan only answers slowly.
std::vector<Move> main_line(Game& game, StepId plan, const Plans& plans, DepthFirst& search,
                            bool quickest);

}  // namespace tablut
