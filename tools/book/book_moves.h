#pragma once

#include <optional>
#include <vector>

#include "tools/book/book.h"

// A book has no edges. A position's moves lead to whatever it holds of the positions after them.
namespace tablut {

/// One of a position's moves, with all that is known of it.
struct BookMove {
  Move move;
  std::vector<Move> twins{};  // NOLINT(*-redundant-member-init): the moves to its mirror images.
  std::optional<Entry> next = std::nullopt;
  std::optional<Chances> chances = std::nullopt;
  std::optional<Proof> proof = std::nullopt;  ///< Its plies count the move.
  /// It ends the game, or comes back to a position, so nothing after it is of interest.
  bool is_closed = false;
};

/// A book's proofs know of no earlier moves, and here none could spoil them.
inline bool proofs_hold(const Game& game) { return game.last_chances().empty(); }

/// A limit of plies is part of a position's key, but this is not.
bool ended_by_repetition(const Game& game);

/// Whether the game is over, with a win that holds whatever moves led to it.
inline bool is_won_by(Side side, const Game& game) {
  return game.over() && game.outcome()->result == win_for(side) && !ended_by_repetition(game);
}

/// Every legal move, best first and the unknown last. `entry` is that of the game's position.
std::vector<BookMove> book_moves(const Book& book, Game& game, const Entry& entry);

/// Gives `entry` the chances and the proof that follow from its moves.
void back_up(Entry& entry, const Game& game, const std::vector<BookMove>& moves);

/// Calls `question` with the move played.
template <typename Question>
auto with_move(Game& game, Move move, const Question& question) {
  struct Undo {
    Game& game;
    ~Undo() { game.undo(); }
  };
  game.play(move);
  const Undo undo{game};
  return question();
}

}  // namespace tablut
