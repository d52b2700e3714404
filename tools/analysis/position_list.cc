#include "tools/analysis/position_list.h"

#include <algorithm>
#include <string>

#include "core/error.h"
#include "core/game_text.h"
#include "core/notation.h"
#include "core/text.h"

namespace tablut {
namespace {

std::vector<std::string_view> columns_of(std::string_view line) {
  std::vector<std::string_view> columns = split(line.substr(0, line.find('#')), "\t,;\"");
  std::erase_if(columns, [](std::string_view column) { return trimmed(column).empty(); });
  return columns;
}

/// Dates, results and captures have slashes too, but no word of theirs has so many.
bool has_board(std::string_view column) {
  return std::ranges::any_of(
      split(column), [](std::string_view word) { return std::ranges::count(word, '/') >= 4; });
}

bool is_side(std::string_view column) { return parse_side(trimmed(column)).has_value(); }

Game game_in(const Variant& variant, std::string_view line) {
  const std::vector<std::string_view> columns = columns_of(line);
  auto column = std::ranges::find_if(columns, has_board);
  if (column == columns.end()) throw InputError("{} is not a position", excerpt(line));
  std::string position(*column);
  ++column;
  if (split(position).size() == 1 && column != columns.end() && is_side(*column)) {
    position += fmt::format(" {}", *column);
  }
  return {variant, parse_position(position, variant.rules().first)};
}

}  // namespace

std::vector<Game> parse_position_list(const Game& start, std::string_view text) {
  const std::vector<std::string_view> lines = lines_of(text);
  auto line = std::ranges::find_if(lines, [](std::string_view candidate) {
    return std::ranges::any_of(columns_of(candidate), has_board);
  });
  if (line == lines.end()) {
    return naming_source("no line has a position, and as move lists",
                         [&] { return parse_openings(start, text); });
  }
  std::vector<Game> games;
  for (; line != lines.end(); ++line) {
    if (columns_of(*line).empty()) continue;
    games.push_back(naming_source(fmt::format("line {}", line - lines.begin() + 1),
                                  [&] { return game_in(start.variant(), *line); }));
  }
  return games;
}

}  // namespace tablut
