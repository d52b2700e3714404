#pragma once

#include <chrono>

namespace tablut {

/// The part of a clock's time to spend on one move. `moves_to_go` is 0 if no more time is coming,
/// and `overhead` is kept back for the move to reach the host.
std::chrono::milliseconds time_for_move(std::chrono::milliseconds left,
                                        std::chrono::milliseconds increment, int moves_to_go,
                                        std::chrono::milliseconds overhead);

}  // namespace tablut
