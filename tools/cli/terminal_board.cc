#include "tools/cli/terminal_board.h"

#include <fmt/format.h>

namespace tablut {
namespace {

// From the palette of 256, which more terminals have than true colour.
constexpr int kWood = 137;
constexpr int kDarkWood = 94;
constexpr int kGreen = 65;
constexpr int kBlack = 16;
constexpr int kWhite = 231;
constexpr int kRed = 124;
constexpr int kBrown = 58;

std::string cell(int ground, int ink, std::string_view symbol) {
  return fmt::format("\x1b[1;48;5;{};38;5;{}m {} \x1b[0m", ground, ink, symbol);
}

std::string draw_square(const Game& game, Square square) {
  const Variant& variant = game.variant();
  const Position& position = game.position();
  const Bitboard special = variant.throne() | variant.camps() | variant.hostile_corners();
  int ground = special.has(square) ? kDarkWood : kWood;
  if (const int ply = game.plies() - 1; ply >= 0) {
    if (square == game.move_at(ply).from() || square == game.move_at(ply).to()) {
      ground = kGreen;
    } else if ((game.position_at(ply).occupied() - position.occupied()).has(square)) {
      return cell(ground, kRed, "x");
    }
  }
  if (square == position.king) return cell(ground, kWhite, "K");
  if (position.guards.has(square)) return cell(ground, kWhite, "○");
  return position.black.has(square) ? cell(ground, kBlack, "●") : cell(ground, kBrown, "·");
}

}  // namespace

std::string coloured_board(const Game& game) {
  std::string text;
  for (int rank = kBoardSize - 1; rank >= 0; --rank) {
    text += fmt::format("{} ", rank + 1);
    for (int file = 0; file < kBoardSize; ++file) text += draw_square(game, square_at(file, rank));
    text += '\n';
  }
  return text + "   a  b  c  d  e  f  g  h  i\n";
}

}  // namespace tablut
