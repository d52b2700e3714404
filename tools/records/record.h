#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/game.h"

namespace tablut {

/// Variations inside variations go no deeper than this.
inline constexpr int kMaxVariationDepth = 100;

struct RecordedMove;
using RecordedLine = std::vector<RecordedMove>;

// NOLINTBEGIN(*-redundant-member-init): the braces let `{move}` leave the rest out.
struct RecordedMove {
  Move move{0, 0};
  std::string comment{};                   ///< On the position after the move.
  std::vector<RecordedLine> variations{};  ///< Each begins with a move in place of this one.

  bool operator==(const RecordedMove&) const = default;
};
// NOLINTEND(*-redundant-member-init)

/// A game as a file tells it. Its text is the user's own, and may hold any bytes.
struct RecordedGame {
  std::optional<Rules> rules;     ///< If the file states or implies them.
  std::optional<Position> start;  ///< Nothing for the start of whatever rules it is played under.
  /// Names and values, with OpenTafl's names: `attackers` is Black's player, `defenders` White's.
  std::vector<std::pair<std::string, std::string>> tags;
  std::string comment;                ///< Before the first move.
  RecordedLine moves;                 ///< The main line.
  std::optional<Result> result;       ///< As stated, which may be by resignation.
  std::vector<std::string> warnings;  ///< A line each, for whoever asked to read it.

  bool operator==(const RecordedGame&) const = default;
};

RecordedLine line_of(const std::vector<Move>& moves);

/// The game's rules, start, moves and result.
RecordedGame record_of(const Game& game);

/// Plays the main line, and checks every variation. Throws InputError with the number of an
/// illegal move and the reason. `record.rules` is not looked at.
Game replay(const RecordedGame& record, const Variant& variant);

/// How `game`, the record's main line, ended by the rules; or else what the record states.
std::optional<Result> result_of(const RecordedGame& record, const Game& game);

}  // namespace tablut
