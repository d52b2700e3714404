#pragma once

#include <array>

#include "core/variant.h"

namespace tablut::table {

/// What the rules imply about each square.
struct Insight {
  /// Two sets for each direction: the two bits of the first piece that way.
  std::array<Bitboard, 2 * kDirections.size()> ends;
  std::array<Bitboard, 8> tactics;
  Bitboard king_reach;
  Bitboard room;   ///< Connected to the king through squares free of Black.
  Bitboard route;  ///< Where he would go with the second of two moves to an exit.
};

Insight insight_into(const Variant& variant, const Position& position);

}  // namespace tablut::table
