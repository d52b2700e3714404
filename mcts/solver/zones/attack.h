#pragma once

#include <optional>

#include "core/variant.h"
#include "mcts/solver/zones/zone.h"

// The zones of White's turn.
namespace tablut {

/// For the king's escape along `direction`, in which an escape square must lie.
Zone escape_zone(const Variant& variant, Square king, Direction direction);

/// For White's `move` in `position`, after which `next` fits. Nothing if the king is ringed in.
std::optional<Zone> zone_before(const Variant& variant, const Position& position, Move move,
                                const Zone& next);

}  // namespace tablut
