#pragma once

#include <chrono>

#include "mcts/move_time.h"

namespace tablut {

/// What may be spent of a clock's time, if all of it is for this move. `overhead` is kept back for
/// the move to reach the host.
std::chrono::milliseconds usable_time(std::chrono::milliseconds left,
                                      std::chrono::milliseconds overhead);

/// The part of it to spend on one move. `moves_to_go` is 0 if no more time is coming.
MoveTime time_for_move(std::chrono::milliseconds left, std::chrono::milliseconds increment,
                       int moves_to_go, std::chrono::milliseconds overhead);

}  // namespace tablut
