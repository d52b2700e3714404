#pragma once

#include "core/move.h"
#include "core/position.h"
#include "core/variant.h"

namespace tablut {

/// Legal moves after which the mover, given another move, would win by the king's escape or
/// capture. For a position in which the mover cannot win so at once.
MoveList threats(const Variant& variant, const Position& position);

}  // namespace tablut
