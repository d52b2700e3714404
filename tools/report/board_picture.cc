#include "tools/report/board_picture.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/notation.h"
#include "tools/report/page.h"

namespace tablut {
namespace {

constexpr int kSide = 32;

int x_of(Square square) { return kSide * file_of(square) + kSide / 2; }
int y_of(Square square) { return kSide * (kBoardSize - 1 - rank_of(square)) + kSide / 2; }

std::string tile(Square square, std::string_view attributes) {
  return fmt::format(R"(<rect x="{}" y="{}" width="{}" height="{}" {}/>)", x_of(square) - kSide / 2,
                     y_of(square) - kSide / 2, kSide, kSide, attributes);
}

std::string label(int x, int y, std::string_view colour, std::string_view text) {
  return fmt::format(R"(<text x="{}" y="{}" dy="4" fill="{}">{}</text>)", x, y, colour, text);
}

std::string disc(Square square, int radius, std::string_view colour) {
  return fmt::format(R"(<circle cx="{}" cy="{}" r="{}" fill="{}" stroke="#333"/>)", x_of(square),
                     y_of(square), radius, colour);
}

std::string arrow(Move move, int number) {
  const int x = x_of(move.to());
  const int y = y_of(move.to());
  return fmt::format(
             R"(<path d="M{} {}L{} {}" stroke="{}" stroke-width="4" stroke-linecap="round" opacity=".8"/>)",
             x_of(move.from()), y_of(move.from()), x, y, kBlue) +
         disc(move.to(), 8, kBlue) + label(x, y, "#fff", fmt::to_string(number));
}

std::string on_board(const Variant& variant, std::string_view description, std::string_view svg) {
  constexpr int kEdge = kSide * kBoardSize;
  std::string board = fmt::format(R"(<rect width="{0}" height="{0}" fill="#eadbb8"/>)", kEdge);
  for (const Square square : variant.throne() | variant.camps() | variant.hostile_corners())
    board += tile(square, R"(fill="#cbb27e")");
  for (int i = 0; i <= kBoardSize; ++i)
    board += fmt::format(R"(<path d="M0 {0}H{1}M{0} 0V{1}" stroke="#a08a5c"/>)", i * kSide, kEdge);
  for (int i = 0; i < kBoardSize; ++i) {
    const Square square = square_at(i, i);
    board += label(x_of(square), kEdge + 10, "currentColor", square_name(square).substr(0, 1));
    board += label(-9, y_of(square), "currentColor", square_name(square).substr(1));
  }
  return fmt::format(R"(<svg viewBox="-18 -2 310 310" role="img" aria-label="{}" font-size="11")"
                     R"( text-anchor="middle" style="display:block;max-width:20rem">{}{}</svg>)",
                     description, board, svg);
}

}  // namespace

std::string board_picture(const Variant& variant, const Board& board, std::span<const Move> moves) {
  std::string svg;
  for (const Square square : board.black) svg += disc(square, 12, "#2b2b2b");
  for (const Square square : board.white()) svg += disc(square, 12, "#fff");
  svg += disc(board.king, 6, kGold);
  int number = 0;
  for (const Move move : moves) svg += arrow(move, ++number);
  return on_board(variant, to_string(board), svg);
}

std::string heat_picture(const Variant& variant, const std::array<double, kSquareCount>& shares) {
  const double most = std::ranges::max(shares);
  std::string svg;
  for (Square square = 0; square < kSquareCount; ++square) {
    if (shares[square] == 0) continue;
    svg += tile(square,
                fmt::format(R"(fill="#e0481c" opacity="{:.2f}")", 0.85 * shares[square] / most));
    svg += label(x_of(square), y_of(square), "#111", fmt::format("{:.1f}", 100 * shares[square]));
  }
  return on_board(variant, "Shares by square", svg);
}

}  // namespace tablut
