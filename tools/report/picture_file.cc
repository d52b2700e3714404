#include "tools/report/picture_file.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/notation.h"
#include "core/victims.h"
#include "core/wording.h"
#include "tools/report/escape.h"

namespace tablut {
namespace {

constexpr int kMargin = 10;
constexpr int kTextLine = 18;
constexpr int kCellWidth = kDrawingSize + kMargin;
constexpr int kColumns = 3;
constexpr int kMovesInALine = 4;

/// XML cannot hold control characters or broken UTF-8 at all, so these are spelt out.
std::string xml_text(std::string_view text) {
  const std::string quoted = fmt::format("{:?}", text);
  return html_escaped(quoted.substr(1, quoted.size() - 2));
}

std::string svg_file(int width, int height, std::string_view title, std::string_view svg) {
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}")"
      R"( color="#333" font-family="sans-serif" font-size="12"><title>{2}</title>)"
      R"(<rect width="{0}" height="{1}" fill="#fff"/>{3}</svg>)"
      "\n",
      width, height, xml_text(title), svg);
}

std::string placed(int x, int y, std::string_view svg) {
  return fmt::format(R"svg(<g transform="translate({} {})">{}</g>)svg", x, y, svg);
}

std::string caption_line(int line, std::string_view text) {
  return fmt::format(R"(<text x="18" y="{}">{}</text>)", kDrawingSize + kTextLine * (line + 1) - 4,
                     xml_text(text));
}

std::string last_position(const Game& game) {
  BoardMarks marks;
  if (const int last = game.plies() - 1; last >= 0) {
    marks.move = game.move_at(last);
    marks.crossed = victims_of(game.variant(), game.position_at(last), game.move_at(last));
  }
  return board_drawing(game.variant(), game.position(), marks) + caption_line(0, status_of(game));
}

/// The position at `first`, with the moves that follow it drawn and listed.
std::string stretch(const Game& game, int first, std::span<const Move> moves) {
  std::vector<std::string> lines((moves.size() + kMovesInALine - 1) / kMovesInALine);
  for (int i = 0; i < std::ssize(moves); ++i)
    lines[i / kMovesInALine] += fmt::format("({}) {} ", first + i + 1, to_string(moves[i]));
  std::string svg = board_drawing(game.variant(), game.position_at(first),
                                  {.line = moves, .first_number = first + 1});
  for (int i = 0; i < std::ssize(lines); ++i) svg += caption_line(i, lines[i]);
  return svg;
}

}  // namespace

std::string marked_board_svg(const Variant& variant, const Board& board, const BoardMarks& marks) {
  return svg_file(kCellWidth, kCellWidth, to_string(board),
                  placed(0, kMargin, board_drawing(variant, board, marks)));
}

std::string position_svg(const Game& game) {
  return svg_file(kCellWidth, kCellWidth + kTextLine + kMargin / 2, to_string(game.position()),
                  placed(0, kMargin, last_position(game)));
}

std::string game_svg(const Game& game, int plies_per_diagram, std::string_view title) {
  const std::vector<Move> moves = game.moves();
  std::vector<std::string> cells;
  for (int first = 0; first < game.plies(); first += plies_per_diagram) {
    const int count = std::min(plies_per_diagram, game.plies() - first);
    cells.push_back(stretch(game, first, std::span(moves).subspan(first, count)));
  }
  cells.push_back(last_position(game));

  constexpr int kTop = 2 * kTextLine;
  const int count = static_cast<int>(cells.size());
  const int cell_height =
      kCellWidth + kTextLine * ((plies_per_diagram + kMovesInALine - 1) / kMovesInALine);
  std::string svg = fmt::format(R"(<text x="18" y="24" font-size="16">{}</text>)", xml_text(title));
  for (int i = 0; i < count; ++i)
    svg += placed(kCellWidth * (i % kColumns), kTop + cell_height * (i / kColumns), cells[i]);
  return svg_file(kCellWidth * std::min(count, kColumns),
                  kTop + cell_height * ((count + kColumns - 1) / kColumns), title, svg);
}

}  // namespace tablut
