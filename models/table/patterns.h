#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/bitboard.h"

namespace tablut::table {

/// What a square holds. The last two are only ever said of a neighbour.
enum Content : std::uint8_t { kEmpty, kBlack, kGuard, kTheKing, kOffBoard, kEmptySpecial };

inline constexpr int kSoldierKinds = 3;  ///< The first three.
inline constexpr int kPieceKinds = 4;
inline constexpr int kCornerKinds = 5;
inline constexpr int kSideKinds = 6;

/// Gives each pattern the number that it shares with its turns and mirror images. The numbers have
/// no gaps, and rise with the lowest pattern of each class.
struct PatternClasses {
  using Classes = std::vector<std::uint16_t>;

  Classes offset;  ///< By the king's square and the square.
  Classes king;    ///< The same.
  // Each by four digits, which go clockwise round the square.
  Classes sides;
  Classes corners;
  Classes ends;
  /// By the line, the place along it, and the first pieces toward its far end and its near one.
  Classes lines;

  static const PatternClasses& get();
};

}  // namespace tablut::table
