#include "tools/records/game_table.h"

#include "tools/records/game_rows.h"
#include "tools/records/table.h"

namespace tablut {
namespace {

bool begins_game_table(std::string_view line, std::string_view /*rest*/) {
  const Columns columns(line);
  const std::vector<std::string>& names = columns.names();
  // That is a mere title over MOVES,N,M,RESULT.
  const bool heads_rows = names.size() == 4 && names.front() == "moves" &&
                          names.back() == "result" && !columns.has("white");
  return columns.has("moves") &&
         (columns.has("rules") || columns.has("variant") || (columns.has("result") && !heads_rows));
}

std::vector<GameText> split_game_table(const GameText& file) {
  const std::vector<TableRow> rows = parse_table(file, Columns(file.text).delimiter());
  std::vector<GameText> games;
  for (const TableRow& row : std::span(rows).subspan(1))
    games.push_back({row.text, row.first_line, rows.front().text});
  return games;
}

bool is_control(const TableRow& row, const Columns& columns) {
  const auto cell = [&](std::string_view name) { return lower_case(columns.cell(row, name)); };
  return cell("player") == "alphabeta" || cell("white_visits") != cell("black_visits") ||
         (!cell("purpose").empty() && cell("purpose") != "strength");
}

RecordedGame parse_table_row(const GameText& game) {
  return naming_line(game.first_line, [&] {
    const Columns columns(game.heading);
    const TableRow row = parse_table(game, columns.delimiter()).front();
    if (row.cells.size() != columns.names().size())
      throw InputError("the row does not have the heading's {} columns", columns.names().size());
    const auto cell = [&](std::string_view name) { return columns.cell(row, name); };

    RecordedGame record;
    if (!cell("rules").empty()) {
      record.rules = parse_description(cell("rules"));
    } else {
      set_variant(record, cell("variant"));
    }
    for (const auto& [column, tag] : {std::pair("white", kWhiteTag), {"black", kBlackTag}}) {
      const std::string name = cell(columns.has(column) ? column : "player");
      if (!name.empty()) add_tag(record, tag, name);
    }
    for (const char* column : {"start", "fen"}) {
      if (contains(cell(column), "/")) set_start(record, cell(column));
    }
    MoveListReader reader;
    record.moves = parse_line(cell("moves"), reader);
    record.result = cell("result").empty() ? reader.result() : result_in_cell(cell("result"));
    record.reason =
        cell("reason").empty() ? reader.ending().reason : parse_stated_reason(cell("reason"));
    record.is_control = is_control(row, columns);
    if (record.moves.empty()) record.warnings.emplace_back("the row has no moves");
    return record;
  });
}

}  // namespace

constexpr Format kGameTableFormat{"a table of games", begins_game_table, split_game_table,
                                  parse_table_row};

}  // namespace tablut
