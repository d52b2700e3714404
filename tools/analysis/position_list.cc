#include "tools/analysis/position_list.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <functional>
#include <string>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/game_text.h"
#include "core/notation.h"
#include "tools/records/table.h"

namespace tablut {
namespace {

/// Dates, results and captures have slashes too, but no word of theirs has so many.
bool has_board(std::string_view column) {
  return std::ranges::any_of(
      split(column), [](std::string_view word) { return std::ranges::count(word, '/') >= 4; });
}

/// Reads `b`, `Black`, `Black to move` or `defenders`.
std::optional<Side> side_in(std::string_view cell) {
  const std::string lower = lower_case(cell);
  const std::vector<std::string_view> words = split(lower, " \t\r\n.()");
  if (words.size() != 1 &&
      (words.size() != 3 || words[1] != "to" || (words[2] != "move" && words[2] != "play")))
    return std::nullopt;
  if (words[0] == "defenders") return Side::kWhite;
  return words[0] == "attackers" ? Side::kBlack : parse_side(words[0]);
}

/// Whether a cell that is no side was perhaps meant for one.
bool resembles_a_side(std::string_view cell) {
  const std::vector<std::string> names{"white", "black", "attackers", "defenders"};
  const std::string lower = lower_case(cell);
  return (lower.size() == 1 && std::isalpha(static_cast<unsigned char>(lower[0])) != 0) ||
         contains(lower, " to move") || contains(lower, " to play") ||
         !suggestion(lower, names).empty();
}

/// The cells of a row up to any comment.
std::vector<std::string> cells_before_comment(TableRow row) {
  std::vector<std::string>& cells = row.cells;
  const auto board = std::ranges::find_if(cells, has_board);
  const auto hash =
      std::find_if(board, cells.end(), [](const auto& cell) { return contains(cell, "#"); });
  if (hash != cells.end()) {
    *hash = trimmed(hash->substr(0, hash->find('#')));
    cells.erase(hash + 1, cells.end());
  }
  return std::move(cells);
}

/// The index of the column that a header row gives to the side to move.
std::optional<std::size_t> side_column(const TableRow& header) {
  constexpr std::array<std::string_view, 6> kNames{"side",    "turn",  "to move",
                                                   "to_move", "mover", "side to move"};
  const auto found = std::ranges::find_if(header.cells, [&](const std::string& cell) {
    return std::ranges::count(kNames, lower_case(cell)) > 0;
  });
  return found == header.cells.end() ? std::nullopt : std::optional(found - header.cells.begin());
}

Position position_in(const TableRow& row, std::optional<std::size_t> named_column, Side first) {
  const std::vector<std::string> cells = cells_before_comment(row);
  const auto cell = std::ranges::find_if(cells, has_board);
  if (cell == cells.end()) throw InputError("{} is not a position", excerpt(row.text));
  const std::string_view board = split(*cell).front();
  std::string_view side = trimmed(std::string_view(*cell).substr(board.size()));
  bool must_be_a_side = !side.empty();
  if (side.empty() && named_column) {
    if (*named_column < cells.size()) side = cells[*named_column];
    must_be_a_side = !side.empty();
  } else if (side.empty()) {
    const auto next = std::find_if_not(cell + 1, cells.end(), std::mem_fn(&std::string::empty));
    if (next != cells.end()) side = *next;
    must_be_a_side = resembles_a_side(side);
  }
  const Board pieces = parse_board(board);
  const std::optional<Side> mover = side_in(side);
  if (!mover && must_be_a_side) throw InputError("the side is {}, not w or b", excerpt(side));
  return {pieces, mover.value_or(first)};
}

}  // namespace

std::vector<Game> parse_position_list(const Game& start, std::string_view text) {
  const auto holds_a_board = [](std::string_view line) {
    return std::ranges::any_of(split(line, "\t,;\""), has_board) && !trimmed(line).starts_with('#');
  };
  if (std::ranges::none_of(lines_of(text), holds_a_board)) {
    return naming_source("no line has a position, and as move lists",
                         [&] { return parse_openings(start, text); });
  }
  const Variant& variant = start.variant();
  std::vector<Game> games;
  std::optional<std::size_t> named_column;
  for (const TableRow& row : parse_table(text)) {
    if (games.empty() && std::ranges::none_of(row.cells, has_board)) {
      named_column = side_column(row);
      continue;
    }
    games.push_back(naming_source(fmt::format("line {}", row.first_line), [&] {
      return Game(variant, position_in(row, named_column, variant.rules().first));
    }));
  }
  return games;
}

}  // namespace tablut
