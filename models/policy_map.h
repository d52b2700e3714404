#pragma once

#include "core/move.h"

// The policy head gives each square four short vectors: for leaving it and for arriving on it,
// along a rank and along a file. A move's logit is the dot product of its two ends' vectors, so
// what is known at the destination need not travel to the piece through the convolutions.
namespace tablut {

inline constexpr int kPolicyVectorSize = 8;
/// In the order: leaving along a rank, arriving along a rank, leaving and arriving along a file.
inline constexpr int kPolicyChannels = 4 * kPolicyVectorSize;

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
