#pragma once

#include "core/move.h"

namespace tablut {

/// A slot for every axis, line, origin and destination.
inline constexpr int kPolicySlots = 2 * kBoardSize * kSquareCount;

constexpr bool runs_along_file(Move move) { return file_of(move.from()) == file_of(move.to()); }

constexpr int policy_slot(Move move) {
  const Square from = move.from();
  const Square to = move.to();
  return runs_along_file(move) ? (kBoardSize + file_of(from)) * kSquareCount +
                                     rank_of(from) * kBoardSize + rank_of(to)
                               : from * kBoardSize + file_of(to);
}

}  // namespace tablut
