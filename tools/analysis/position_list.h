#pragma once

#include <string_view>
#include <vector>

#include "core/game.h"

namespace tablut {

/// Reads a position from each line, below any title. In a table, the other columns are ignored.
/// If no line has a board, each is a move list that is played from `start`.
/// Throws InputError, naming the line.
std::vector<Game> parse_position_list(const Game& start, std::string_view text);

}  // namespace tablut
