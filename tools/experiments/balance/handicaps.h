#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/base/json.h"
#include "tools/experiments/balance/measurer.h"

// Changes that a committee could make, to take away the favourite's lead.
namespace tablut {

/// Ever fewer plies for White to win in, from `longest` down. None if the rules have a limit.
std::vector<NamedRules> deadlines(const Rules& rules, int longest);

/// Ever fewer of a side's pieces. Those behind another go first, since they leave no line open, and
/// then the outermost. Each is followed by the one opposite.
std::vector<NamedRules> fewer_pieces(const Rules& rules, Side side);

/// Ever more of a side's pieces, on the diagonals: guards beside the king, and soldiers further
/// out.
std::vector<NamedRules> more_pieces(const Rules& rules, Side side);

/// Bisects a ladder of ever harder handicaps for `favourite`, and gives the rungs that it played,
/// the nearest to even first.
std::vector<std::pair<NamedRules, Cell>> seek_even(
    std::span<const NamedRules> ladder, Side favourite,
    const std::function<Cell(const NamedRules&)>& play);

/// One of each kind that suits the cell's favourite, if it has one. The measurer's first network
/// plays them if it knows all rules, and otherwise the shipped one that does.
Json handicaps_json(const Measurer& measurer, const Cell& headline);

}  // namespace tablut
