#pragma once

#include <cstdint>

#include "core/game.h"

namespace tablut {

/// Counts the sequences of `depth` moves from the game's position. A won game has no successors;
/// repetition and the ply limit are ignored.
std::uint64_t perft(const Game& game, int depth);

}  // namespace tablut
