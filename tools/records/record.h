#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/game.h"
#include "core/game_text.h"
#include "core/notation.h"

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
  Bitboard marks{};                        ///< The captures that the file claims for it.

  bool operator==(const RecordedMove&) const = default;
};
// NOLINTEND(*-redundant-member-init)

/// A game as a file tells it. Its text is the user's own, and may hold any bytes.
struct RecordedGame {
  std::optional<Rules> rules;     ///< If the file states or implies them.
  std::optional<Position> start;  ///< Nothing for the start of whatever rules it is played under.
  /// Names and values, with OpenTafl's names: `attackers` is Black's player, `defenders` White's.
  std::vector<std::pair<std::string, std::string>> tags;
  std::string comment;                 ///< Before the first move.
  RecordedLine moves;                  ///< The main line.
  std::optional<Result> result;        ///< As stated, which may be by resignation.
  std::optional<StatedReason> reason;  ///< Without a result, it is why the side to move has lost.
  std::vector<std::string> warnings;   ///< A line each, for whoever asked to read it.
  int random_plies = 0;  ///< So many first moves of a self-play game were nobody's choice.

  /// The file names no rules, and `rules` are one of several that tell the same game. They are
  /// not to be written anywhere.
  bool rules_assumed = false;
  /// How the file names rules that are none of ours, if it does. It then has no `rules`.
  std::string foreign_rules;
  /// The file gives a board and no side, so whoever begins under the rules moves in `start`.
  bool mover_assumed = false;
  /// The file gives no `reason`, but it is the only one left if the rules do not end the game.
  bool reason_assumed = false;
  /// A study played it for comparison: at odds, or by other players than its finished networks.
  bool is_control = false;

  bool operator==(const RecordedGame&) const = default;
};

inline constexpr const char* kWhiteTag = "defenders";
inline constexpr const char* kBlackTag = "attackers";

/// The tag that says why a game ended. A reason that has a name becomes the record's `reason`.
inline constexpr const char* kTerminationTag = "termination";

/// Adds a tag, or takes a reason from it.
void add_tag(RecordedGame& record, std::string_view name, std::string_view value);

/// Reads a position as the record's start. If it names no side, that is left to the rules.
void set_start(RecordedGame& record, std::string_view position);

/// Takes the rules from a field that may as well hold some other name for the game.
void set_variant(RecordedGame& record, std::string_view name);

/// Reads `white`, `draw`, `black` or a score, in any letter case.
std::optional<Result> parse_result(std::string_view word);

/// The value of the first tag of that name, or nothing but the empty text.
std::string_view tag_of(const RecordedGame& record, std::string_view name);

/// So many first moves were not made by its players, who took over from there. Its tag `inherited`
/// says so.
int inherited_plies(const RecordedGame& record);

/// "Ann (White) against Bo (Black), saami", as far as the record says.
std::string title_of(const RecordedGame& record);

/// Adds `text` to a comment, on a line of its own.
void add_comment(std::string& comment, std::string_view text);

inline RecordedMove recorded(const MarkedMove& marked) {
  return {.move = marked.move, .marks = marked.marks};
}

/// `e3-b3`, with any marks that it has, as in `e3-b3xb4`.
std::string marked_name(const RecordedMove& move);

/// The moves of a list that has no remark. Throws InputError.
RecordedLine parse_line(std::string_view text, MoveListReader& reader);

RecordedLine line_of(const std::vector<Move>& moves);
std::vector<Move> moves_of(const RecordedLine& line);

/// The game's rules, start, moves and result.
RecordedGame record_of(const Game& game);

/// Is shown each main-line move just after it is played.
using MoveWatcher = std::function<void(const RecordedMove&, const Game&, const Effect&)>;

Position start_of(const RecordedGame& record, const Variant& variant);

/// Whether a file of the record must give the start of `game`, its main line.
bool has_own_start(const RecordedGame& record, const Game& game);

/// Plays the main line, and checks every variation. A repetition is waived where the record goes
/// on, or ends in another way. Throws InputError with the number of an
/// illegal move and the reason. `record.rules` is not looked at.
Game replay(const RecordedGame& record, const Variant& variant, const MoveWatcher& watch = {});

/// How `game`, the record's main line, ended by the rules; or else what the record states.
std::optional<Result> result_of(const RecordedGame& record, const Game& game);
/// The name of the reason for that, which is empty if it is not known.
std::string_view reason_of(const RecordedGame& record, const Game& game);

}  // namespace tablut
