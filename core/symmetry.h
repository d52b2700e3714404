#pragma once

#include <array>
#include <vector>

#include "core/move.h"
#include "core/position.h"

namespace tablut {

/// One of the eight ways to turn or mirror the board. Every option treats them alike; only a
/// starting layout can tell them apart.
class Symmetry {
 public:
  static constexpr int kCount = 8;

  /// Index 0 is the identity.
  constexpr explicit Symmetry(int index) : index_(index) {}

  static constexpr std::array<Symmetry, kCount> all() {
    return {Symmetry(0), Symmetry(1), Symmetry(2), Symmetry(3),
            Symmetry(4), Symmetry(5), Symmetry(6), Symmetry(7)};
  }

  constexpr Square operator()(Square square) const {
    const int file = (index_ & 1) != 0 ? kBoardSize - 1 - file_of(square) : file_of(square);
    const int rank = (index_ & 2) != 0 ? kBoardSize - 1 - rank_of(square) : rank_of(square);
    return (index_ & 4) != 0 ? file * kBoardSize + rank : square_at(file, rank);
  }

  constexpr Bitboard operator()(Bitboard squares) const {
    Bitboard image;
    for (const Square square : squares) image |= Bitboard::of((*this)(square));
    return image;
  }

  constexpr Move operator()(Move move) const { return {(*this)(move.from()), (*this)(move.to())}; }

  constexpr Position operator()(const Position& position) const {
    return {{(*this)(position.black), (*this)(position.guards), (*this)(position.king)},
            position.mover};
  }

 private:
  int index_;
};

/// The symmetries that leave `start` as it is, and so turn a game from it into another one.
inline std::vector<Symmetry> symmetries_of(const Position& start) {
  std::vector<Symmetry> symmetries;
  for (const Symmetry symmetry : Symmetry::all()) {
    if (symmetry(start) == start) symmetries.push_back(symmetry);
  }
  return symmetries;
}

/// The sets of squares that a group of symmetries turns into each other.
inline std::vector<Bitboard> orbits_of(const std::vector<Symmetry>& symmetries) {
  std::vector<Bitboard> orbits;
  for (Bitboard rest = Bitboard::all(); rest.any(); rest -= orbits.back()) {
    Bitboard& orbit = orbits.emplace_back();
    for (const Symmetry symmetry : symmetries) orbit |= Bitboard::of(symmetry(rest.first()));
  }
  return orbits;
}

}  // namespace tablut
