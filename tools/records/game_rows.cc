#include "tools/records/game_rows.h"

#include <algorithm>
#include <array>

#include "core/game_text.h"
#include "tools/records/table.h"

namespace tablut {
namespace {

constexpr std::size_t kRowCells = 4;

/// A spreadsheet or a data frame may have made `3.0` of a count.
bool has_counts(const std::vector<std::string>& cells) {
  const auto is_count = [](const std::string& cell) {
    return is_made_of(cell.substr(0, 1), kDigits) && is_made_of(cell, "0123456789.,eE+");
  };
  return cells.size() >= kRowCells && is_count(cells[1]) && is_count(cells[2]);
}

/// Two signs of the three will do, so that a first row with a fault is not taken for a title.
bool is_game_row(const TableRow& row) {
  if (row.cells.size() < kRowCells) return false;
  const std::string result = lower_case(row.cells[3]);
  const std::array signs{!is_title(row.cells[0].substr(0, row.cells[0].find('\n'))),
                         has_counts(row.cells),
                         result == "ongoing" || result == "white" || result == "black"};
  return std::ranges::count(signs, true) >= 2;
}

/// The first row of `rest`, whose quoted list of moves may run over several lines.
std::string_view first_row(std::string_view rest) {
  return rest.substr(0, rest.find_first_of("\r\n", rest.starts_with('"') ? rest.find('"', 1) : 0));
}

bool begins_rows(std::string_view /*line*/, std::string_view rest) {
  return find_delimiter(first_row(rest), is_game_row).has_value();
}

/// Each game has the first row for its heading, since that tells the delimiter.
std::vector<GameText> split_rows(const GameText& file) {
  const std::string_view first = first_row(file.text);
  std::vector<GameText> games;
  for (const TableRow& row : parse_table(file, find_delimiter(first, is_game_row).value()))
    games.push_back({row.text, row.first_line, first});
  return games;
}

RecordedGame parse_row(const GameText& game) {
  return naming_line(game.first_line, [&] {
    const std::vector<std::string> cells =
        parse_table(game, find_delimiter(game.heading, is_game_row).value()).front().cells;
    if (!has_counts(cells))
      throw InputError("the row is not MOVES,N,M,RESULT with whole numbers, or is cut off");
    RecordedGame record;
    MoveListReader reader;
    record.moves = parse_line(cells[0], reader);
    record.result = result_in_cell(cells[3]);
    record.reason = reader.ending().reason;
    if (!record.result) record.result = reader.result();
    // A win that is not by the rules or on time shows only in the last column.
    if (record.result && record.result != Result::kDraw && !record.reason) {
      record.reason = StatedReason::kResignation;
      record.reason_assumed = true;
    }
    if (record.moves.empty()) record.warnings.emplace_back("the row has no moves");
    return record;
  });
}

}  // namespace

std::optional<Result> result_in_cell(std::string_view cell) {
  const std::optional<Result> result = parse_result(cell.substr(0, cell.find_last_not_of('.') + 1));
  if (result || cell.empty() || cell == "*" || lower_case(cell) == "ongoing") return result;
  throw InputError("the result {} is not White, Black, Draw or Ongoing", excerpt(cell));
}

constexpr Format kGameRowsFormat{"CSV rows of games", begins_rows, split_rows, parse_row};

}  // namespace tablut
