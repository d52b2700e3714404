#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/game.h"

namespace tablut {

/// Throws InputError if a game of `plies` is past kMaxGamePlies.
void require_game_length(std::int64_t plies);

/// Reads the lines of one move list: moves, with turn numbers, `#` comments and a closing result if
/// it likes. It says nothing of legality. The lines must outlive it.
class MoveListReader {
 public:
  /// `plies` were played before the list, and count in messages.
  explicit MoveListReader(int plies = 0) : plies_(plies) {}

  /// The moves of the next line. Throws InputError, naming the word.
  std::vector<Move> read(std::string_view line);

  [[nodiscard]] std::optional<Result> result() const { return result_; }

 private:
  bool read_result(std::string_view word);

  int plies_;
  std::string_view result_word_;
  std::optional<Side> named_;
  std::optional<Result> result_;
};

/// A title has no move, and does not begin as a mistyped one does: with a letter and a digit.
bool is_title(std::string_view line);

/// Plays a move list. Throws InputError, naming the word or the move.
void play_move_list(Game& game, std::string_view text);

/// Reads one move list from each line, played from `start`. Title lines may stand above the first.
/// Throws InputError if there is none, or if one ends the game.
std::vector<Game> parse_openings(const Game& start, std::string_view text);

}  // namespace tablut
