#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>

#include "core/bitboard.h"

namespace tablut {

class Move {
 public:
  /// Leaves the squares unset, so that a MoveList costs nothing to make.
  Move() = default;
  constexpr Move(Square from, Square to)
      : from_(static_cast<std::uint8_t>(from)), to_(static_cast<std::uint8_t>(to)) {}

  [[nodiscard]] constexpr Square from() const { return from_; }
  [[nodiscard]] constexpr Square to() const { return to_; }

  constexpr auto operator<=>(const Move&) const = default;

 private:
  std::uint8_t from_;
  std::uint8_t to_;
};

/// No rank or file holds more than 14 moves of one side.
inline constexpr std::size_t kMaxMoves = 2UL * kBoardSize * 2 * (kBoardSize - 2);

/// The moves of one position, held without allocating.
class MoveList {
 public:
  using value_type = Move;

  void push_back(Move move) {
    assert(size_ < kMaxMoves);
    moves_[size_++] = move;
  }

  /// Drops the moves for which `unwanted` holds, keeping the order of the rest.
  template <typename Predicate>
  void erase_if(Predicate unwanted) {
    std::size_t kept = 0;
    for (const Move move : *this) {
      if (!unwanted(move)) moves_[kept++] = move;
    }
    size_ = kept;
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] const Move* begin() const { return moves_.data(); }
  [[nodiscard]] const Move* end() const { return moves_.data() + size_; }
  Move operator[](std::size_t index) const { return moves_[index]; }

 private:
  std::size_t size_ = 0;
  std::array<Move, kMaxMoves> moves_;
};

}  // namespace tablut
