#pragma once

#include <optional>

#include "core/move.h"
#include "core/outcome.h"
#include "core/position.h"
#include "core/variant.h"

namespace tablut {

/// Pieces that can be captured, and the squares from which it is done.
struct Attacks {
  Bitboard victims;
  Bitboard from;
};

/// What a capturing piece of `side` would take by arriving on one of `arrivals`, the king aside.
Attacks attacks(const Variant& variant, const Board& board, Side side, Bitboard arrivals);

/// The squares on which an arriving Black soldier captures the king. They may be occupied.
Bitboard king_traps(const Variant& variant, const Board& board);

/// Whether no White piece is connected to the edge through squares free of Black.
bool is_encircled(const Board& board);

/// Whether the king stands on the edge, with room to move, behind guards that could not be captured
/// even if Black had a soldier on every other square.
bool has_exit_fort(const Variant& variant, const Board& board);

/// What a move does, as far as the board alone can tell.
struct Effect {
  Bitboard captured;          ///< Soldiers only: a captured king stays on the board.
  std::optional<Reason> win;  ///< The mover has won: by escape, exit fort, capture or ring.
};

/// Plays a legal move.
Effect apply_move(const Variant& variant, Position& position, Move move);

}  // namespace tablut
