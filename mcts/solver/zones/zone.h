#pragma once

#include <cstdint>
#include <vector>

#include "core/move.h"
#include "core/position.h"
#include "core/rules.h"

// Most of the board has no part in a win. A zone names the squares that do, so that one proof
// serves every position that agrees on them. `docs/solver.md` gives the argument.
namespace tablut {

using ZoneId = std::uint32_t;

/// The claim that White's king escapes within `plies` from every position that fits.
struct Zone {
  Bitboard barred;  ///< No Black soldier stands on these.
  Bitboard guards;  ///< A guard stands on each of these,
  Bitboard clear;   ///< and on none of these.
  Square king = 0;
  Side mover = Side::kWhite;
  int plies = 0;
  Move move{0, 0};  ///< At White's turn, what he plays.

  /// Whoever is to move.
  [[nodiscard]] bool fits(const Board& board) const {
    return board.king == king &&
           ((barred & board.black) | (guards - board.guards) | (clear & board.guards)).none();
  }
  [[nodiscard]] bool holds(const Position& position) const {
    return position.mover == mover && fits(position);
  }
  bool operator==(const Zone&) const = default;
};

/// A zone, and those that its turn leads to.
struct ZoneStep {
  Zone zone;
  std::vector<ZoneId> next;

  bool operator==(const ZoneStep&) const = default;
};

/// The steps by their ids. Play begins at the first.
using ZoneProof = std::vector<ZoneStep>;

/// A zone holds with any of Black's soldiers missing, and these rules might make that help him.
inline bool allows_zones(const Rules& rules) {
  return !rules.shieldwall && rules.no_moves == Rules::NoMoves::kLoses;
}

}  // namespace tablut
