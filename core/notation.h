#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/move.h"
#include "core/position.h"

namespace tablut {

std::string square_name(Square square);

/// `e3-b3`.
std::string to_string(Move move);
/// Moves with a space between them.
std::string to_string(std::span<const Move> moves);
/// Ranks 1 to 9 between slashes: `t` Black, `T` White, `K` the king, digits for empty squares.
std::string to_string(const Board& board);
/// The board, a space, and `w` or `b`.
std::string to_string(const Position& position);

/// "1 ply", "2 plies".
std::string plies_text(int plies);

/// The board as ten lines of text, rank 9 at the top.
std::string diagram(const Board& board);

/// A move with the squares that its text says it captures.
struct MarkedMove {
  Move move;
  Bitboard marks;
};

/// Reads `e3-b3`, `e3b3`, `Ke5-e3` or `g2-g3xf3/h3+`, in any letter case. Says nothing of legality.
std::optional<MarkedMove> parse_marked_move(std::string_view word);
std::optional<Move> parse_move(std::string_view word);

/// What is wrong with a word that is no move, to follow it in a message.
std::string_view why_no_move(std::string_view word);

/// `word` in lower case, with no spaces, and with `-` and `x` for the dashes and crosses of print.
std::string as_typed(std::string_view word);

/// Reads `w`, `white`, `b` or `black`, in any letter case.
std::optional<Side> parse_side(std::string_view word);

/// The rest throw InputError.
MarkedMove marked_move_from(std::string_view word);
Move move_from(std::string_view word);
Side side_from(std::string_view word);
Board parse_board(std::string_view text);
/// `default_mover` moves if the text names no side. Counters after it, as in chess, are ignored.
Position parse_position(std::string_view text, Side default_mover);

}  // namespace tablut
