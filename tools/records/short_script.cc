#include "tools/records/short_script.h"

#include <algorithm>
#include <array>

namespace tablut {
namespace {

std::string_view before_comment(std::string_view line) {
  return trimmed(line.substr(0, line.find('#')));
}

/// The second square is given by whichever of its file and rank is new.
std::optional<Move> parse_short_move(std::string_view word) {
  const std::string move = as_typed(word);
  if (move.size() != 4 || move[2] != '-') return std::nullopt;
  const bool along_file = is_made_of(move.substr(3), kDigits);
  return parse_move(move.substr(0, 3) +
                    (along_file ? std::string{move[0], move[3]} : std::string{move[3], move[1]}));
}

bool is_command(std::string_view line) {
  constexpr std::array<std::string_view, 5> kCommands{"manual", "auto", "seed", "dump", "quit"};
  return std::ranges::count(kCommands, lower_case(split(line).front())) > 0;
}

/// Among whole moves, a short one is a slip.
bool begins_script(std::string_view line, std::string_view rest) {
  return parse_short_move(before_comment(line)) &&
         std::ranges::none_of(lines_of(rest), [](std::string_view later) {
           return std::ranges::any_of(split(before_comment(later)),
                                      [](auto word) { return !!parse_move(bare_word(word)); });
         });
}

RecordedGame parse_script(const GameText& game) {
  RecordedGame record;
  for (const GameText& line : each_line(game)) {
    const std::string_view text = before_comment(line.text);
    if (is_command(text)) continue;
    const std::optional<Move> move = parse_short_move(text);
    if (!move) {
      throw InputError("line {}: {} is neither a command nor a move such as h5-6, on 9 by 9",
                       line.first_line, excerpt(text));
    }
    record.moves.push_back({*move});
  }
  return record;
}

}  // namespace

constexpr Format kShortScriptFormat{"a script of short moves", begins_script, whole_file,
                                    parse_script};

}  // namespace tablut
