#include "tools/analysis/position_list.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "tools/records/list_heading.h"
#include "tools/records/opening_book.h"
#include "tools/records/reader.h"
#include "tools/records/table.h"

namespace tablut {
namespace {

constexpr std::array<std::string_view, 8> kSideColumns{
    "side", "turn", "to move", "to_move", "mover", "side to move", "side_to_move", "to play"};
/// Their cells name a side, but not the one to move.
constexpr std::array<std::string_view, 5> kResultColumns{"result", "winner", "outcome", "wins",
                                                         "won"};

/// Dates, results and captures have slashes too, but not so many, and a path is mostly other
/// letters.
bool is_board(std::string_view word) {
  return std::ranges::count(word, '/') >= 4 && 2 * std::ranges::count_if(word, [](char c) {
                                                 return contains("/0123456789tTK", {&c, 1});
                                               }) > std::ssize(word);
}

bool has_board(std::string_view cell) { return std::ranges::any_of(split(cell), is_board); }

/// Reads `b`, `Black`, `Black to move` or `defenders`. Counters may follow, as in chess.
std::optional<Side> side_in(std::string_view cell) {
  const std::string lower = lower_case(cell);
  std::vector<std::string_view> words = split(lower, " \t\r\n.():");
  while (words.size() > 1 && is_made_of(words.back(), "0123456789-")) words.pop_back();
  if (words.size() != 1 &&
      (words.size() != 3 || words[1] != "to" || (words[2] != "move" && words[2] != "play")))
    return std::nullopt;
  if (words[0] == "defenders") return Side::kWhite;
  return words[0] == "attackers" ? Side::kBlack : parse_side(words[0]);
}

Side required_side(std::string_view cell) {
  if (const std::optional<Side> side = side_in(cell)) return *side;
  throw InputError("the side is {}, not w or b", excerpt(cell));
}

/// Whether a cell that is no side was perhaps meant for one.
bool resembles_a_side(std::string_view cell) {
  const std::vector<std::string> names{"white", "black", "attackers", "defenders"};
  const std::string lower = lower_case(cell);
  return (lower.size() == 1 && std::isalpha(static_cast<unsigned char>(lower[0])) != 0) ||
         contains(lower, " to move") || contains(lower, " to play") ||
         !suggestion(lower, names).empty();
}

TableRow before_comment(TableRow row) {
  std::vector<std::string>& cells = row.cells;
  const auto board = std::ranges::find_if(cells, has_board);
  const auto hash =
      std::find_if(board, cells.end(), [](const auto& cell) { return contains(cell, "#"); });
  if (hash != cells.end()) {
    *hash = trimmed(hash->substr(0, hash->find('#')));
    // A column's own text may hold the sign.
    if (hash == board) cells.erase(hash + 1, cells.end());
  }
  return row;
}

/// Whether the row has been cut so that its board has a cell to itself.
bool stands_apart(const TableRow& row) {
  const std::vector<std::string> cells = before_comment(row).cells;
  const auto board = std::ranges::find_if(cells, has_board);
  return cells.size() > 1 && board != cells.end() &&
         board->find_first_of(",;\t") == std::string::npos;
}

/// From the column that is named for it, or else from whichever cell gives a side.
std::optional<Side> side_in_columns(const TableRow& row, std::size_t board,
                                    const Columns& columns) {
  for (const std::string_view name : kSideColumns) {
    if (!columns.has(name)) continue;
    const std::string cell = columns.cell(row, name);
    // A turn may be a number.
    if (!cell.empty() && !is_made_of(cell, kDigits)) return required_side(cell);
  }
  std::optional<Side> mover;
  for (std::size_t i = 0; i < row.cells.size(); ++i) {
    const std::string& cell = row.cells[i];
    if (i < columns.names().size() && std::ranges::count(kResultColumns, columns.names()[i]) > 0)
      continue;
    if (!side_in(cell) && (i != board + 1 || !resembles_a_side(cell))) continue;
    const Side side = required_side(cell);
    if (mover && mover != side)
      throw InputError("two columns give a side: head the one that is to move with 'side'");
    mover = side;
  }
  return mover;
}

std::optional<Rules> rules_in_columns(const TableRow& row, const Columns& columns) {
  if (const std::string cell = columns.cell(row, "rules"); !cell.empty())
    return parse_description(cell);
  const std::vector<std::string> named{columns.cell(row, "variant"), columns.cell(row, "ruleset"),
                                       columns.cell(row, "rule")};
  const std::vector<std::string>& cells = columns.names().size() > 1 ? named : row.cells;
  const auto cell = std::ranges::find_if(cells, names_a_preset);
  return cell == cells.end() ? std::nullopt : std::optional(parse_description(*cell));
}

RecordedGame position_in(const TableRow& whole, const Columns& columns) {
  const TableRow row = before_comment(whole);
  const auto cell = std::ranges::find_if(row.cells, has_board);
  if (cell == row.cells.end()) throw InputError("{} is not a position", excerpt(row.text));
  const std::vector<std::string_view> words = split(*cell);
  const std::string_view board = *std::ranges::find_if(words, is_board);
  const std::string_view after = trimmed(from_to(board, *cell).substr(board.size()));
  const Board pieces = parse_board(board);

  std::optional<Side> mover = side_in({std::string_view(*cell).begin(), board.begin()});
  if (!after.empty()) mover = required_side(after);
  if (!mover) mover = side_in_columns(row, cell - row.cells.begin(), columns);
  RecordedGame record;
  record.rules = rules_in_columns(row, columns);
  record.start = Position{pieces, mover.value_or(Side::kWhite)};
  record.mover_assumed = !mover;
  return record;
}

std::vector<RecordedGame> parse_boards(std::string_view text, const RulesChoice& choice) {
  std::vector<RecordedGame> records;
  Columns columns("");
  for (const TableRow& row :
       parse_table({text}, find_delimiter(text, stands_apart).value_or(','))) {
    if (records.empty() && std::ranges::none_of(row.cells, has_board)) {
      columns = Columns(row);
      continue;
    }
    RecordedGame record = naming_line(row.first_line, [&] { return position_in(row, columns); });
    records.push_back(choice.applied_to(std::move(record), fmt::format("line {}", row.first_line)));
  }
  if (records.empty()) throw InputError("found no position");
  return records;
}

}  // namespace

std::vector<RecordedGame> parse_position_list(std::string text, const RulesChoice& choice) {
  text = without_markup(std::move(text));
  const auto holds_a_board = [](std::string_view line) {
    return std::ranges::any_of(split(line, "\t,;\""), has_board) && !trimmed(line).starts_with('#');
  };
  const std::vector<std::string_view> lines = lines_of(text);
  if (const auto first = std::ranges::find_if(lines, holds_a_board); first != lines.end()) {
    RulesChoice for_boards = choice;
    for_boards.unnamed =
        rules_named_in({{std::string_view(text).begin(), first->begin()}}).value_or(choice.usual);
    return parse_boards(text, for_boards);
  }
  std::vector<RecordedGame> records;
  for (BookLine& line : naming_source("no line has a position, and as move lists",
                                      [&] { return parse_opening_book(text); })) {
    records.push_back(choice.applied_to(std::move(line.record), line.place));
  }
  return records;
}

}  // namespace tablut
