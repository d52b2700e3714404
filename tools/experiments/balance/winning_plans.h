#pragma once

#include <span>
#include <string>

#include "core/base/json.h"
#include "tools/experiments/balance/measurer.h"

namespace tablut {

/// How a game that somebody has won came to its end, in words that many games share: "The king goes
/// to a square with two open lines, on the third line".
std::string plan_of(const Game& game);

/// Each side's commonest plans in the cell. Each has a model game, and the loser's best defence in
/// that, by a review with the measurer's first network. `opening` led to the variant's start.
Json winning_plans(const Measurer& measurer, const Cell& cell, std::span<const Move> opening);

}  // namespace tablut
