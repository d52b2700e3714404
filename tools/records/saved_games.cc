#include "tools/records/saved_games.h"

#include <algorithm>
#include <array>

#include "core/game_text.h"

namespace tablut {
namespace {

/// `# 'A' against 'B'; rules RULES; from POSITION`. A player's text may hold anything.
class MatchHeading {
 public:
  explicit MatchHeading(std::string_view line) {
    const std::string lower = lower_case(line);
    const std::size_t from = lower.rfind(kFrom);
    const std::size_t rules = lower.rfind(kRules, from);
    const std::size_t against = lower.find(kAgainst);
    found_ = lower.starts_with(kStart) && from != std::string::npos && rules != std::string::npos &&
             against < rules && against >= kStart.size();
    if (!found_) return;
    const auto between = [&](std::size_t mark, std::string_view words, std::size_t end) {
      return line.substr(mark + words.size(), end - std::min(end, mark + words.size()));
    };
    players_ = {between(0, kStart, against), between(against, kAgainst, rules)};
    rules_ = between(rules, kRules, from);
    position_ = between(from, kFrom, line.size());
  }

  explicit operator bool() const { return found_; }

  void set_up(RecordedGame& record) const {
    record.rules = parse_description(rules_);
    record.start = parse_position(position_, record.rules->first);
  }

  void name_players(Side a_plays, RecordedGame& record) const {
    const std::size_t white = a_plays == Side::kWhite ? 0 : 1;
    add_tag(record, kWhiteTag, unescaped(players_[white]));
    add_tag(record, kBlackTag, unescaped(players_[1 - white]));
  }

 private:
  static constexpr std::string_view kStart = "# '";
  static constexpr std::string_view kAgainst = "' against '";
  static constexpr std::string_view kRules = "'; rules ";
  static constexpr std::string_view kFrom = "; from ";

  bool found_;
  std::array<std::string_view, 2> players_;
  std::string_view rules_;
  std::string_view position_;
};

bool is_saved_game(std::string_view line) {
  const std::string notes = lower_case(line.substr(std::min(line.find('#'), line.size())));
  return (notes.starts_with("# game ") && contains(notes, "; a is ")) ||
         (contains(notes, "); ") && contains(notes, " start of "));
}

std::vector<GameText> split_saved_games(const GameText& file) {
  std::vector<GameText> games;
  std::string_view heading;
  for (const GameText& line : numbered_lines(file)) {
    if (MatchHeading(line.text)) {
      heading = line.text;
    } else if (is_saved_game(line.text) ||
               (!split(line.text, ",;").empty() && line.text[0] != '#')) {
      games.push_back({line.text, line.first_line, heading});
    }
  }
  return games;
}

void read_note(std::string_view note, const MatchHeading& heading, MoveListReader& reader,
               RecordedGame& record) {
  const std::string lower = lower_case(note);
  const std::string_view last_word = note.substr(note.rfind(' ') + 1);
  if (lower.starts_with("game ")) {
    add_tag(record, "round", last_word);
  } else if (lower.starts_with("a is ")) {
    if (const auto side = parse_side(last_word); side && heading)
      heading.name_players(*side, record);
  } else if (lower.starts_with("rules ")) {
    record.rules = parse_description(note.substr(note.find(' ')));
  } else if (!note.ends_with(')') || !reader.read_known_words(note).rest.empty()) {
    add_comment(record.comment, note);
  }
}

RecordedGame parse_saved_game(const GameText& game) {
  RecordedGame record;
  const MatchHeading heading(game.heading);
  if (heading) naming_source("the heading", [&] { heading.set_up(record); });
  naming_line(game.first_line, [&] {
    MoveListReader reader;
    record.moves = line_of(reader.read(game.text));
    const std::string_view notes =
        game.text.substr(std::min(game.text.find('#'), game.text.size()));
    for (const std::string_view note : split(notes, "#;"))
      read_note(trimmed(note), heading, reader, record);
    record.result = reader.result();
    record.reason = reader.ending().reason;
  });
  if (!record.result) record.warnings.emplace_back("it has no verdict, so the file may be cut off");
  return record;
}

}  // namespace

constexpr Format kSavedGamesFormat{"a saved match or export",
                                   [](std::string_view line, std::string_view) {
                                     return MatchHeading(line) || is_saved_game(line);
                                   },
                                   split_saved_games, parse_saved_game};

}  // namespace tablut
