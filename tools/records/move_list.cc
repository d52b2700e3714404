#include "tools/records/move_list.h"

#include <algorithm>
#include <map>

#include "core/game_text.h"
#include "core/wording.h"
#include "tools/records/checking.h"
#include "tools/records/list_heading.h"

namespace tablut {
namespace {

using NumberedLines = std::span<const GameText>;

GameText joined(NumberedLines lines, std::string_view heading = {}) {
  if (lines.empty()) return {};
  return {from_to(lines.front().text, lines.back().text), lines.front().first_line, heading};
}

/// What a line holds, as far as it alone can tell.
struct Glance {
  explicit Glance(std::string_view line) {
    MoveListReader reader;
    try {
      for (std::string_view rest = line; !rest.empty() && !has_remark;) {
        const MoveListReader::Line known = reader.read_known_words(rest);
        moves += known.moves.size();
        if (known.rest.empty()) break;
        const std::string_view word = known.rest.substr(0, known.rest.find_first_of(" \t"));
        (is_mistyped_move(word) ? mistyped : has_remark) = true;
        rest = known.rest.substr(word.size());
      }
    } catch (const InputError&) {
      mistyped = true;
    }
    closes = reader.closed();
    const std::string_view number = line.substr(0, line.find_first_not_of("0123456789.)"));
    is_first_turn = number == "1." || number == "1)" || number == "1";
  }

  [[nodiscard]] bool has_moves() const { return moves > 0 || mistyped; }

  std::size_t moves = 0;
  bool mistyped = false;
  bool has_remark = false;
  bool closes = false;
  bool is_first_turn = false;
};

/// How many of `lines` stand above the first move. Where a position has no moves, they end at its
/// result, or at the next game's rules.
std::size_t heading_length(NumberedLines lines) {
  const auto body = std::ranges::find_if_not(lines, is_heading_line, &GameText::text);
  const auto setup = std::ranges::find_if(lines.begin(), body, is_setup_line, &GameText::text);
  const auto rules = std::ranges::find_if(setup, body, is_rules_line, &GameText::text);
  const auto end =
      rules == body ? body : std::ranges::find_if(rules + 1, body, is_rules_line, &GameText::text);
  // A result above moves is a mere title.
  if (end == body && body != lines.end()) return body - lines.begin();
  const auto is_result = [](std::string_view line) {
    const Glance glance(line);
    return glance.closes && !glance.has_remark;
  };
  return std::ranges::find_if(setup, end, is_result, &GameText::text) - lines.begin();
}

/// How many of `lines` the first game takes.
std::size_t game_length(NumberedLines lines) {
  std::size_t moves = 0;
  bool closed = false;
  for (std::size_t i = heading_length(lines); i < lines.size(); ++i) {
    const std::string_view line = lines[i].text;
    if (is_setup_line(line)) return i;
    const Glance glance(line);
    if (glance.has_moves() && (closed || (glance.is_first_turn && moves > 1))) return i;
    moves += glance.moves;
    closed = closed || glance.closes;
    if (!glance.has_remark) continue;
    // Words after a result may be the next game's title. Any others run to the end of the file.
    const std::size_t next = glance.has_moves() || glance.closes ? i + 1 : i;
    const NumberedLines later = lines.subspan(next);
    const std::size_t body = heading_length(later);
    if (!closed || body == later.size()) break;
    const Glance first(later[body].text);
    return first.has_moves() && !first.has_remark ? next : lines.size();
  }
  return lines.size();
}

std::vector<GameText> split_move_lists(const GameText& file) {
  const std::vector<GameText> all = numbered_lines(file);
  std::vector<GameText> games;
  std::string_view setup;
  for (NumberedLines lines = all; !lines.empty();) {
    const NumberedLines game = lines.first(std::max<std::size_t>(1, game_length(lines)));
    const NumberedLines heading = game.first(heading_length(game));
    const bool has_setup = std::ranges::any_of(heading, is_setup_line, &GameText::text);
    games.push_back(joined(game, has_setup ? "" : setup));
    if (has_setup) setup = joined(heading).text;
    lines = lines.subspan(game.size());
  }
  return games.empty() ? whole_file(file) : games;
}

void keep_remark(std::string_view remark, RecordedGame& record) {
  add_comment(record.moves.empty() ? record.comment : record.moves.back().comment, remark);
  const std::vector<std::string_view> words = split(remark, " \t\r\n,;:.!?()[]{}'\"");
  const auto move = std::ranges::find_if(words, [](auto word) { return !!parse_move(word); });
  if (move == words.end()) return;
  record.warnings.push_back(
      fmt::format("the remark that begins {} names a move, {}, which is not played",
                  excerpt(split(remark).front()), excerpt(*move)));
}

/// Whether the last word is a turn's number, or the first letter of a move.
bool breaks_off(std::string_view line) {
  const std::vector<std::string_view> words = split(line.substr(0, line.find('#')));
  if (words.empty()) return false;
  return is_made_of(words.back(), "0123456789.") ||
         (words.back().size() == 1 && is_made_of(lower_case(words.back()), "abcdefghik"));
}

void read_body(NumberedLines lines, RecordedGame& record) {
  MoveListReader reader;
  bool unfinished = false;
  for (const GameText& line : lines) {
    const std::string_view rest = naming_line(line.first_line, [&] {
      const MoveListReader::Line known = reader.read_known_words(line.text);
      std::ranges::transform(known.moves, std::back_inserter(record.moves), recorded);
      const bool is_remark = known.rest.empty() || ((!record.moves.empty() || reader.closed()) &&
                                                    !is_mistyped_move(split(known.rest).front()));
      if (!is_remark) reader.refuse(known.rest);
      return known.rest;
    });
    if (!line.text.empty()) unfinished = rest.size() <= 1 && breaks_off(line.text);
    if (!rest.empty()) {
      keep_remark(from_to(rest, lines.back().text), record);
      break;
    }
    if (const auto hash = line.text.find('#'); hash != std::string::npos && !record.moves.empty())
      add_comment(record.moves.back().comment, line.text.substr(hash + 1));
  }
  record.result = reader.result();
  if (reader.ending().reason) record.reason = reader.ending().reason;
  if (unfinished && !reader.closed())
    record.warnings.emplace_back("the last turn has no move, so the file may be cut off");
}

RecordedGame parse_move_list(const GameText& game) {
  RecordedGame record;
  if (!game.heading.empty()) {
    RecordedGame shared;
    read_heading({game.heading}, shared);
    record.rules = shared.rules;
    record.start = shared.start;
    record.mover_assumed = shared.mover_assumed;
  }
  const std::vector<GameText> all = numbered_lines(game);
  const std::size_t heading = heading_length(all);
  read_heading(joined(NumberedLines(all).first(heading)), record);
  read_body(NumberedLines(all).subspan(heading), record);
  if (!record.moves.empty() || record.start) return record;
  if (!record.rules) throw InputError("found no moves such as e3-b3");
  record.warnings.emplace_back("it has a heading and no moves, so the file may be cut off");
  return record;
}

}  // namespace

constexpr Format kMoveListFormat{
    "a move list", [](std::string_view line, std::string_view) { return !is_heading_line(line); },
    split_move_lists, parse_move_list};

bool are_legal_lists(std::span<const GameText> lists) {
  // So many games in a row are proof enough.
  constexpr std::size_t kSample = 20;
  lists = lists.first(std::min(lists.size(), kSample));
  std::map<std::string, std::size_t> fits;
  try {
    for (const GameText& list : lists) {
      for (const std::string& preset : presets_that_fit(parse_move_list(list))) ++fits[preset];
    }
  } catch (const InputError&) {
    return false;
  }
  return std::ranges::any_of(fits, [&](const auto& fit) { return fit.second == lists.size(); });
}

std::vector<GameText> unmarked_games(const GameText& list) {
  const std::vector<GameText> all = numbered_lines(list);
  const NumberedLines heading = NumberedLines(all).first(heading_length(all));
  std::vector<GameText> lines;
  std::vector<GameText> paragraphs;
  bool after_blank = true;
  for (GameText line : NumberedLines(all).subspan(heading.size())) {
    line.heading = joined(heading).text;
    if (!is_title(line.text)) {
      lines.push_back(line);
      if (after_blank) paragraphs.push_back(line);
      paragraphs.back().text = from_to(paragraphs.back().text, line.text);
    }
    after_blank = line.text.empty() || (after_blank && is_title(line.text));
  }
  for (const std::vector<GameText>& games : {lines, paragraphs}) {
    if (games.size() > 1 && are_legal_lists(games)) return games;
  }
  return {};
}

std::string to_move_list(const RecordedGame& record, const Variant& variant) {
  const Game game = replay(record, variant);
  std::string text = heading_of(record, game);
  for (int ply = 0; ply < game.plies(); ++ply) {
    if (ply % 2 == 0) text += fmt::format("{}.", ply / 2 + 1);
    text += " " + marked_name(record.moves[ply]);
    if (ply % 2 == 1 || ply + 1 == game.plies()) text += '\n';
  }
  if (const auto result = result_of(record, game)) text += fmt::format("{}\n", describe(*result));
  return text;
}

}  // namespace tablut
