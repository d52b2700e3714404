#pragma once

#include "core/variant.h"
#include "tools/experiments/balance/cell.h"

namespace tablut {

/// What a cell's games show besides who won, as keys of a report's variant: their lengths and
/// openings, where the king escapes and falls, and what the pieces are worth.
Json game_facts(const Variant& variant, const Cell& cell, int sampled_plies);

}  // namespace tablut
