#pragma once

#include <string>

#include "core/game.h"

namespace tablut {

/// The board in a terminal's colours, rank 9 at the top. It marks the special squares, the last
/// move and what that captured.
std::string coloured_board(const Game& game);

}  // namespace tablut
