#pragma once

#include <cstdint>

#include "core/bitboard.h"

namespace tablut {

enum class Side : std::uint8_t { kWhite, kBlack };

constexpr Side opponent(Side side) { return side == Side::kWhite ? Side::kBlack : Side::kWhite; }

/// Where the pieces stand. A "soldier" is any piece but the king; White's are also called guards.
struct Board {
  Bitboard black;
  Bitboard guards;
  Square king = kCentre;

  [[nodiscard]] constexpr Bitboard white() const { return guards | Bitboard::of(king); }
  [[nodiscard]] constexpr Bitboard occupied() const { return black | white(); }
  [[nodiscard]] constexpr Bitboard soldiers(Side side) const {
    return side == Side::kWhite ? guards : black;
  }
  [[nodiscard]] constexpr Bitboard pieces(Side side) const {
    return side == Side::kWhite ? white() : black;
  }

  /// Moves one of `side`'s pieces, and does no more.
  constexpr void shift(Side side, Square from, Square to) {
    if (from == king) {
      king = to;
    } else {
      (side == Side::kWhite ? guards : black) ^= Bitboard::of(from) | Bitboard::of(to);
    }
  }

  constexpr bool operator==(const Board&) const = default;
};

/// A board and the side to move, with no history.
struct Position : Board {
  Side mover = Side::kWhite;

  constexpr bool operator==(const Position&) const = default;
};

}  // namespace tablut
