#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace tablut {

inline constexpr int kBoardSize = 9;
inline constexpr int kSquareCount = kBoardSize * kBoardSize;

/// Counted along the ranks: a1 is 0, b1 is 1, i9 is 80.
using Square = int;

constexpr Square square_at(int file, int rank) { return rank * kBoardSize + file; }
constexpr int file_of(Square square) { return square % kBoardSize; }
constexpr int rank_of(Square square) { return square / kBoardSize; }

inline constexpr Square kCentre = kSquareCount / 2;

enum Direction : std::uint8_t { kNorth, kEast, kSouth, kWest };

inline constexpr std::array kDirections{kNorth, kEast, kSouth, kWest};

constexpr Direction opposite(Direction direction) { return static_cast<Direction>(direction ^ 2); }

/// What one step adds to a square's number.
constexpr int stride(Direction direction) {
  return std::array{kBoardSize, 1, -kBoardSize, -1}[direction];
}

/// A set of squares. Iteration runs from a1 to i9.
class Bitboard {
  __extension__ using Bits = unsigned __int128;

 public:
  constexpr Bitboard() = default;

  static constexpr Bitboard of(Square square) { return Bitboard(Bits{1} << square); }
  /// The reverse of low() and high().
  static constexpr Bitboard of_words(std::uint64_t low, std::uint64_t high) {
    return Bitboard(Bits{high} << 64 | low);
  }
  static constexpr Bitboard all() { return Bitboard((Bits{1} << kSquareCount) - 1); }

  [[nodiscard]] constexpr bool any() const { return bits_ != 0; }
  [[nodiscard]] constexpr bool none() const { return bits_ == 0; }
  [[nodiscard]] constexpr bool several() const { return (bits_ & (bits_ - 1)) != 0; }
  [[nodiscard]] constexpr bool has(Square square) const { return ((bits_ >> square) & 1) != 0; }
  [[nodiscard]] constexpr int count() const { return std::popcount(low()) + std::popcount(high()); }

  [[nodiscard]] constexpr std::uint64_t low() const { return static_cast<std::uint64_t>(bits_); }
  [[nodiscard]] constexpr std::uint64_t high() const {
    return static_cast<std::uint64_t>(bits_ >> 64);
  }

  /// The lowest square of a set that is not empty.
  [[nodiscard]] constexpr Square first() const {
    return low() != 0 ? std::countr_zero(low()) : 64 + std::countr_zero(high());
  }

  /// The squares below the lowest one, and those above the highest; for an empty set, every square.
  /// Neither branches, and both must be masked.
  [[nodiscard]] constexpr Bitboard below() const { return Bitboard((bits_ - 1) & ~bits_); }
  [[nodiscard]] constexpr Bitboard above() const {
    // The unused bits on top let a word be doubled, so that even an empty one has a highest bit.
    const std::uint64_t upper = ~0ULL << (std::bit_width(high() << 1 | 1) - 1);
    const std::uint64_t lower = ~1ULL << (std::bit_width(low() | 1) - 1) | (low() == 0 ? 1 : 0);
    return Bitboard(Bits{upper} << 64 | (lower & -static_cast<std::uint64_t>(high() == 0)));
  }

  /// Adds `amount` to every square's number. Squares wrap round the board's sides and pass its
  /// top, so the result must be masked.
  [[nodiscard]] constexpr Bitboard shifted(int amount) const {
    return Bitboard(amount > 0 ? bits_ << amount : bits_ >> -amount);
  }

  constexpr Bitboard operator&(Bitboard other) const { return Bitboard(bits_ & other.bits_); }
  constexpr Bitboard operator|(Bitboard other) const { return Bitboard(bits_ | other.bits_); }
  constexpr Bitboard operator^(Bitboard other) const { return Bitboard(bits_ ^ other.bits_); }
  constexpr Bitboard operator-(Bitboard other) const { return Bitboard(bits_ & ~other.bits_); }
  constexpr Bitboard operator~() const { return all() - *this; }
  constexpr Bitboard& operator&=(Bitboard other) { return *this = *this & other; }
  constexpr Bitboard& operator|=(Bitboard other) { return *this = *this | other; }
  constexpr Bitboard& operator^=(Bitboard other) { return *this = *this ^ other; }
  constexpr Bitboard& operator-=(Bitboard other) { return *this = *this - other; }
  constexpr bool operator==(const Bitboard&) const = default;

  class Iterator {
   public:
    constexpr explicit Iterator(Bits rest) : rest_(rest) {}
    constexpr Square operator*() const { return Bitboard(rest_).first(); }
    constexpr void operator++() { rest_ &= rest_ - 1; }
    constexpr bool operator==(const Iterator&) const = default;

   private:
    Bits rest_;
  };
  [[nodiscard]] constexpr Iterator begin() const { return Iterator(bits_); }
  [[nodiscard]] static constexpr Iterator end() { return Iterator(0); }

 private:
  constexpr explicit Bitboard(Bits bits) : bits_(bits) {}

  Bits bits_ = 0;
};

/// The squares for which `belongs(file, rank)` holds.
template <typename Predicate>
constexpr Bitboard squares_where(Predicate belongs) {
  Bitboard squares;
  for (const Square square : Bitboard::all()) {
    if (belongs(file_of(square), rank_of(square))) squares |= Bitboard::of(square);
  }
  return squares;
}

inline constexpr Bitboard kOuterFiles =
    squares_where([](int file, int) { return file == 0 || file == kBoardSize - 1; });
inline constexpr Bitboard kOuterRanks =
    squares_where([](int, int rank) { return rank == 0 || rank == kBoardSize - 1; });
inline constexpr Bitboard kEdge = kOuterFiles | kOuterRanks;
inline constexpr Bitboard kCorners = kOuterFiles & kOuterRanks;

/// The squares on which a step in each direction can land.
inline constexpr std::array kLandings{
    Bitboard::all(), squares_where([](int file, int) { return file != 0; }), Bitboard::all(),
    squares_where([](int file, int) { return file != kBoardSize - 1; })};

/// Moves every square one step. Those that leave the board are dropped.
constexpr Bitboard step(Bitboard squares, Direction direction) {
  return squares.shifted(stride(direction)) & kLandings[direction];
}

constexpr Bitboard neighbours(Bitboard squares) {
  return step(squares, kNorth) | step(squares, kEast) | step(squares, kSouth) |
         step(squares, kWest);
}

/// `seeds` and all that they reach in one direction through `open`, which must lie within that
/// direction's landings. A Kogge-Stone fill: three doublings cross the seven squares between two
/// edges.
[[gnu::always_inline]] constexpr Bitboard spread(Bitboard seeds, Direction direction,
                                                 Bitboard open) {
  const int one = stride(direction);
  seeds |= open & seeds.shifted(one);
  open &= open.shifted(one);
  seeds |= open & seeds.shifted(2 * one);
  open &= open.shifted(2 * one);
  return seeds | (open & seeds.shifted(4 * one));
}

/// `seeds` and all that is connected to them by steps through `open`.
constexpr Bitboard flood(Bitboard seeds, Bitboard open) {
  for (Bitboard front = seeds; front.any(); seeds |= front) {
    front = (neighbours(front) & open) - seeds;
  }
  return seeds;
}

}  // namespace tablut
