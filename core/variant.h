#pragma once

#include <array>

#include "core/position.h"
#include "core/rules.h"

namespace tablut {

/// A rule set, checked and turned into masks. Immutable, so threads may share it.
class Variant {
 public:
  /// Throws InputError if the options conflict, or no game can be played from the rules' start.
  explicit Variant(const Rules& rules);

  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] Position start() const { return {rules_.start, rules_.first}; }

  /// Throws InputError if the board cannot arise under these rules.
  void check(const Board& board) const;

  // Each of these is empty where the rules have no such squares.
  [[nodiscard]] Bitboard throne() const { return throne_; }
  [[nodiscard]] Bitboard camps() const { return camps_; }
  [[nodiscard]] Bitboard hostile_camps() const { return hostile_camps_; }  ///< To soldiers.
  [[nodiscard]] Bitboard hostile_corners() const { return hostile_corners_; }

  [[nodiscard]] Bitboard escapes() const { return escapes_; }
  [[nodiscard]] Bitboard king_stops() const { return king_stops_; }
  [[nodiscard]] Bitboard soldier_stops() const { return soldier_stops_; }
  /// The squares that the king may cross.
  [[nodiscard]] Bitboard crossable() const { return crossable_; }
  /// Those of them that stop the soldiers of `side` as a piece would.
  [[nodiscard]] Bitboard barriers(Side side) const {
    return barriers_[static_cast<std::size_t>(side)];
  }

  /// The squares that a piece may step into when it travels in `direction`.
  [[nodiscard]] Bitboard enterable(Direction direction) const { return enterable_[direction]; }

  /// The squares that the king passes or reaches from `from` on an empty board.
  [[nodiscard]] Bitboard ray(Square from, Direction direction) const {
    return rays_[from][direction];
  }

  [[nodiscard]] bool king_is_anvil() const {
    return rules_.king_armed == Rules::KingArmed::kAnvil ||
           rules_.king_armed == Rules::KingArmed::kYes;
  }
  [[nodiscard]] bool king_is_hammer() const {
    return rules_.king_armed == Rules::KingArmed::kHammer ||
           rules_.king_armed == Rules::KingArmed::kYes;
  }

 private:
  Rules rules_;
  Bitboard throne_;
  Bitboard camps_;
  Bitboard hostile_camps_;
  Bitboard hostile_corners_;
  Bitboard escapes_;
  Bitboard king_stops_;
  Bitboard soldier_stops_;
  Bitboard crossable_;
  std::array<Bitboard, 2> barriers_;
  std::array<Bitboard, 4> enterable_;
  std::array<std::array<Bitboard, 4>, kSquareCount> rays_;
};

}  // namespace tablut
