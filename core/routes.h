#pragma once

#include <vector>

#include "core/move.h"
#include "core/position.h"
#include "core/variant.h"

namespace tablut {

/// A route is no longer than this.
inline constexpr int kLongestRoute = 3;

/// The king's shortest ways to escape if no other piece were to move or be captured: one for each
/// first move that begins such a way.
std::vector<std::vector<Move>> king_routes(const Variant& variant, const Board& board);

}  // namespace tablut
