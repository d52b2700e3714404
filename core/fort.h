#pragma once

#include <optional>

#include "core/outcome.h"
#include "core/variant.h"

namespace tablut {

/// A wall that can never be broken, with a piece behind it that can go to and fro for ever. White's
/// shelters the king, and Black's shuts him off from every escape square.
struct Fort {
  Side owner;
  /// What the owner is sure of, whatever the opponent does: a draw, or a win by repetition.
  Result at_worst;
  /// The opponent has one too, so best play is a draw.
  bool mutual = false;

  constexpr bool operator==(const Fort&) const = default;
};

/// The fort of `owner` in a game that is not over, whoever is to move. There is none under rules by
/// which the owner would lose by going to and fro.
///
/// What it finds is certain. It grants the opponent a piece on every square outside the wall, so it
/// misses a wall that holds only because the opponent has too few.
std::optional<Fort> find_fort(const Variant& variant, const Board& board, Side owner);

/// The same for either side. If both have one, it is White's.
std::optional<Fort> find_fort(const Variant& variant, const Board& board);

/// The result of a game that goes no further, if a fort tells it: a win, or a draw by the king's.
/// A ring that only holds a draw tells nothing, since Black may well go on to close it in.
std::optional<Outcome> outcome_by_fort(const Variant& variant, const Board& board);

}  // namespace tablut
