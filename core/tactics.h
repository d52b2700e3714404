#pragma once

#include "core/game.h"

// Exact answers about the next few plies. Each function takes a game that is not over, may play
// moves in it, and leaves it as it was.
namespace tablut {

/// Whether the mover can end the game now with the king's escape or capture.
bool king_decides(const Variant& variant, const Position& position);

/// False only if no move can win now because of the moves that have gone before.
bool history_might_win(const Game& game);

/// Whether the mover has a move that wins, in any way.
bool wins_at_once(Game& game);

/// Whether `move` loses the game, or lets the opponent win with the reply.
bool loses_at_once(Game& game, Move move);

bool every_move_loses_at_once(Game& game);

/// Whether `side` can force a win within `plies`, by trying everything. The game may be over.
bool wins_within(Game& game, Side side, int plies);

/// The legal moves, less those that let the opponent's reply win by the king's escape or capture.
/// Much quicker than loses_at_once on each, and blind only to the rare endings.
MoveList moves_that_mind_the_king(Game& game);

/// Whether White wins in three plies by moving the king to a square with two open lines.
bool king_can_fork(Game& game);

/// Where the king, standing there, would have an open line to an escape square.
struct Launches {
  Bitboard one_line;  ///< At least one.
  Bitboard two_lines;
};
Launches king_launches(const Variant& variant, const Board& board);

}  // namespace tablut
