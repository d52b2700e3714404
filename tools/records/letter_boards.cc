#include "tools/records/letter_boards.h"

#include <algorithm>

#include "core/game_text.h"
#include "tools/records/bologna_state.h"
#include "tools/records/table.h"

namespace tablut {
namespace {

bool is_letter_row(std::string_view line) {
  const std::string lower = lower_case(line);
  return lower.size() >= kBoardSize && is_made_of(lower.substr(0, kBoardSize), "owbkt");
}

std::vector<GameText> split_boards(const GameText& file) {
  std::vector<GameText> boards;
  std::size_t letters = 0;
  for (const GameText& line : each_line(file)) {
    if (boards.empty() || (letters >= kSquareCount && is_letter_row(line.text))) {
      boards.push_back(line);
      letters = 0;
    }
    boards.back().text = from_to(boards.back().text, line.text);
    letters += line.text.size();
  }
  return boards;
}

RecordedGame parse_letter_board(const GameText& game) {
  std::string letters;
  for (const GameText& line : each_line(game)) {
    for (const std::string_view word : split(line.text, " \t,;-")) letters += word;
  }
  return naming_source(fmt::format("line {} holds", game.first_line), [&] {
    const std::string_view all = letters;
    const std::string_view board = all.substr(0, kSquareCount);
    return record_of(state_from_letters(board, all.substr(board.size())));
  });
}

bool begins_letter_table(std::string_view line, std::string_view /*rest*/) {
  const Columns columns(line);
  return columns.has("result") && columns.has("state") && columns.has("turn");
}

bool is_usual_start(std::string_view letters, std::string_view turn) {
  try {
    const RefereeState state = state_from_letters(letters, turn);
    return state.board == usual_layout() && state.mover == Side::kWhite;
  } catch (const InputError&) {
    return false;
  }
}

std::vector<GameText> split_letter_table(const GameText& file) {
  const Columns columns(file.text);
  const std::vector<TableRow> rows = parse_table(file, columns.delimiter());
  std::vector<GameText> games;
  bool at_start = false;
  for (const TableRow& row : std::span(rows).subspan(1)) {
    const bool repeats = at_start;
    at_start = is_usual_start(columns.cell(row, "state"), columns.cell(row, "turn"));
    if (games.empty() || (at_start && !repeats))
      games.push_back({row.text, row.first_line, rows.front().text});
    games.back().text = from_to(games.back().text, row.text);
  }
  return games;
}

RecordedGame parse_letter_table(const GameText& game) {
  const Columns columns(game.heading);
  const Variant ashton(load_rules("ashton"));
  RecordedGame record;
  std::optional<Position> position;
  for (const TableRow& row : parse_table(game, columns.delimiter())) {
    naming_source(fmt::format("line {} holds", row.first_line), [&] {
      const RecordedGame state =
          record_of(state_from_letters(columns.cell(row, "state"), columns.cell(row, "turn")));
      const Board& board = state.start.value();
      ashton.check(board);
      if (!position) {
        record = state;
        position = state.start;
      } else if (board != static_cast<const Board&>(*position)) {
        const std::optional<Move> move = move_leading_to(ashton, *position, board);
        if (!move) throw InputError("a board that no legal move leads to from the row before");
        require_game_length(std::ssize(record.moves) + 1);
        record.moves.push_back({*move});
        apply_move(ashton, *position, *move);
      }
      const std::string result = columns.cell(row, "result");
      record.result = result_from_letters(result);
      if (!record.result)
        throw InputError("the result {}, which is not WW, BW or D", excerpt(result));
    });
  }
  return record;
}

}  // namespace

constexpr Format kLetterBoardsFormat{
    "boards of 81 letters",
    [](std::string_view line, std::string_view) { return is_letter_row(line); }, split_boards,
    parse_letter_board};

constexpr Format kLetterTableFormat{"a table of 81-letter boards", begins_letter_table,
                                    split_letter_table, parse_letter_table};

}  // namespace tablut
