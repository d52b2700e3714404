#include "tools/records/diagram.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "tools/records/list_heading.h"

namespace tablut {
namespace {

/// The rank's number and then its squares, in lower case. Nothing if the line is no such row.
std::vector<std::string> row_in(std::string_view line) {
  constexpr std::size_t kFewestWords = 6;
  std::vector<std::string> words;
  std::ranges::transform(split(line, " \t|"), std::back_inserter(words), as_typed);
  if (words.size() > 1 && words.back() == words.front()) words.pop_back();
  const auto is_square = [](const std::string& word) {
    return word.size() == 1 && is_made_of(word, "-.bwk");
  };
  if (words.size() < kFewestWords || !is_made_of(words[0], kDigits) ||
      !std::all_of(words.begin() + 1, words.end(), is_square)) {
    return {};
  }
  return words;
}

std::vector<GameText> split_diagrams(const GameText& file) {
  std::vector<GameText> diagrams;
  const std::vector<GameText> lines = each_line(file);
  const auto is_row = [&](std::size_t i) {
    return i < lines.size() && !row_in(lines[i].text).empty();
  };
  std::string_view rules;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (is_rules_line(lines[i].text) && is_row(i + 1)) {
      rules = lines[i].text;
      continue;
    }
    if (i == 0 || (is_row(i) && !is_row(i - 1)))
      diagrams.push_back({lines[i].text, lines[i].first_line, rules});
    diagrams.back().text = from_to(diagrams.back().text, lines[i].text);
  }
  return diagrams;
}

Board board_in(std::span<const GameText> rows) {
  std::vector<std::string> ranks(kBoardSize);
  for (const GameText& line : rows) {
    const std::vector<std::string> row = row_in(line.text);
    if (rows.size() != kBoardSize || row.size() != kBoardSize + 1) {
      throw InputError(
          "line {}: the board has {} rows, this one of {} squares, and only 9 by 9 is supported",
          line.first_line, rows.size(), row.size() - 1);
    }
    if (row[0].size() > 1 || row[0] == "0" || !ranks[row[0][0] - '1'].empty())
      throw InputError("line {}: the rows are not numbered from 1 to 9", line.first_line);
    for (const std::string& square : std::span(row).subspan(1))
      ranks[row[0][0] - '1'] += "11tTK"[std::string_view("-.bwk").find(square)];
  }
  return parse_board(fmt::to_string(fmt::join(ranks, "/")));
}

/// Takes a line below the board.
void read_caption(std::string_view line, MoveListReader& reader, RecordedGame& record) {
  constexpr std::string_view kRecordEnds = "The record ends here:";
  const std::string plain = as_typed(line);
  Position& start = record.start.value();
  if (plain == "ihgfedcba") throw InputError("the files run from i to a, and not from a to i");
  if (contains(plain, "legalmoves:") || is_rules_line(line)) return;
  if (is_setup_line(line)) {
    RecordedGame other;
    read_heading({line}, other);
    if (static_cast<const Board&>(other.start.value()) != static_cast<const Board&>(start))
      throw InputError("this position is not that of the diagram");
    start = *other.start;
    record.mover_assumed = other.mover_assumed;
  } else if (const auto side = parse_side(plain.substr(0, plain.find("to")));
             side && (contains(plain, "tomove") || contains(plain, "toplay"))) {
    start.mover = *side;
    record.mover_assumed = false;
  } else {
    if (line.starts_with(kRecordEnds)) line.remove_prefix(kRecordEnds.size());
    const MoveListReader::Line known = reader.read_known_words(line);
    if (!known.rest.empty() && !is_title(line)) reader.refuse(known.rest);
    std::ranges::transform(known.moves, std::back_inserter(record.moves), recorded);
  }
}

RecordedGame parse_diagram(const GameText& game) {
  const std::vector<GameText> lines = each_line(game);
  const auto caption =
      std::ranges::find_if(lines, [](const GameText& line) { return row_in(line.text).empty(); });
  RecordedGame record;
  record.start = Position{board_in({lines.begin(), caption}), Side::kWhite};
  record.mover_assumed = true;
  record.rules = rules_named_in(game);
  if (!record.rules) record.rules = rules_named_in({game.heading});
  MoveListReader reader;
  for (const GameText& line : std::span(caption, lines.end()))
    naming_line(line.first_line, [&] { read_caption(line.text, reader, record); });
  record.result = reader.result();
  record.reason = reader.ending().reason;
  return record;
}

}  // namespace

constexpr Format kDiagramFormat{
    "a diagram", [](std::string_view line, std::string_view) { return !row_in(line).empty(); },
    split_diagrams, parse_diagram};

}  // namespace tablut
