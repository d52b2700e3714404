#pragma once

#include "mcts/chances.h"

// A network learns from games with slips in them, and a search averages over moves that nobody
// would play. So both understate what a lead is worth between strong players.
namespace tablut {

/// The power that makes a trained network's chances come true. `docs/rating.md` has the method.
inline constexpr float kStrongPlayPower = 3;

/// Raises each side's odds of a win to `power`, and leaves the rest to a draw. What is certain or
/// impossible stays so, and the inverse of the power undoes it.
Chances sharpened(const Chances& chances, float power);

}  // namespace tablut
