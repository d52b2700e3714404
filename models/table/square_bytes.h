#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "core/bitboard.h"

// A board as bytes, in which form the compiler works on many squares at once.
namespace tablut::table {

/// A byte for each square, padded so that loops over it are whole vectors.
inline constexpr std::size_t kPadded = 96;
using Bytes = std::array<std::uint8_t, kPadded>;

/// Each byte's eight bits, one to a byte.
inline constexpr auto kSpreadBits = [] {
  std::array<std::uint64_t, 256> table{};
  for (std::uint64_t byte = 0; byte < table.size(); ++byte) {
    for (std::size_t bit = 0; bit < 8; ++bit) table[byte] |= (byte >> bit & 1) << (8 * bit);
  }
  return table;
}();

/// For each square, a bit from each set. The first set's is the highest.
template <std::size_t kSets>
Bytes bits_of(const std::array<Bitboard, kSets>& sets) {
  std::array<std::array<std::uint8_t, sizeof(Bitboard)>, kSets> bytes;
  std::memcpy(bytes.data(), sets.data(), sizeof(bytes));
  std::array<std::uint64_t, kPadded / 8> words{};
#pragma GCC unroll 11
  for (std::size_t word = 0; word < (kSquareCount + 7) / 8; ++word) {
    for (const auto& set : bytes) words[word] = 2 * words[word] + kSpreadBits[set[word]];
  }
  return std::bit_cast<Bytes>(words);
}

/// A step in file and rank.
using Step = std::array<int, 2>;
/// Each goes clockwise.
using Ring = std::array<Step, 4>;
inline constexpr Ring kSideSteps{{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}};
inline constexpr Ring kCornerSteps{{{1, 1}, {1, -1}, {-1, -1}, {-1, 1}}};

/// What lies within two files and two ranks of each square.
class Surroundings {
 public:
  Surroundings(const Bytes& contents, std::uint8_t off_board) : off_board_(off_board) {
    padded_.fill(off_board);
    std::copy_n(contents.begin(), kSquareCount, padded_.begin() + kMargin);
  }

  [[nodiscard]] std::uint8_t at(std::size_t square, Step step) const {
    const std::uint8_t stays = kStays[step[0] + kReach][square];
    return (padded_[kMargin + square + square_at(step[0], step[1])] & stays) |
           (off_board_ & ~stays);
  }

  /// Four digits for each square: what lies at those steps.
  template <int kKinds, Ring kSteps>
  [[nodiscard]] std::array<std::uint16_t, kPadded> ring() const {
    std::array<std::uint16_t, kPadded> patterns;
    for (std::size_t square = 0; square < kPadded; ++square) {
      const std::uint8_t high = at(square, kSteps[0]) * kKinds + at(square, kSteps[1]);
      const std::uint8_t low = at(square, kSteps[2]) * kKinds + at(square, kSteps[3]);
      patterns[square] = high * kKinds * kKinds + low;
    }
    return patterns;
  }

 private:
  static constexpr int kReach = 2;
  static constexpr std::size_t kMargin = 32;
  /// For each step along a rank, from the west: all ones where it stays on the board.
  static constexpr auto kStays = [] {
    std::array<Bytes, 2 * kReach + 1> stays{};
    for (int step = -kReach; step <= kReach; ++step) {
      for (Square square = 0; square < kSquareCount; ++square) {
        const int file = file_of(square) + step;
        stays[step + kReach][square] = file >= 0 && file < kBoardSize ? 0xff : 0;
      }
    }
    return stays;
  }();

  std::array<std::uint8_t, kPadded + 2 * kMargin> padded_;
  std::uint8_t off_board_;
};

}  // namespace tablut::table
