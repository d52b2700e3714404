#pragma once

#include <cstddef>
#include <string>

#include "tools/analysis/analysis.h"
#include "tools/analysis/review.h"
#include "tools/engine/provenance.h"

// Analyses and reviews as text for a terminal. Each ends with a line end.
namespace tablut {

/// "The king has open lines to a4 and c9.", or nothing.
std::string escape_report(const Game& game);
/// That, or else the king's shortest routes. The game must not be over.
std::string routes_report(const Game& game);

/// The chances, and a table of the best `lines` moves, each with up to `plies` of its line.
std::string analysis_report(const Analysis& analysis, std::size_t lines, std::size_t plies = 10);
/// That table alone.
std::string move_table(const Analysis& analysis, std::size_t lines, std::size_t plies = 10);

/// The position, its best move, its chances, the rules and the network, on one line.
std::string analysis_row(const Game& game, const Analysis& analysis, const Provenance& provenance);

/// A table of the moves, the faults, and where the game was lost.
std::string review_report(const Game& game, const Review& review, std::optional<Result> result);

/// What each of the first moves does, after a blank line.
std::string reasons_report(const Game& game, const Analysis& analysis, std::size_t lines);

}  // namespace tablut
