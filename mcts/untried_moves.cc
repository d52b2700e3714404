#include "mcts/untried_moves.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstring>

namespace tablut {
namespace {

constexpr int kTopLevel = 255;
constexpr float kLevelsPerLogit = 16;

/// What a move can add to its square's number, in rising order. Each has a bit in a piece's mask.
constexpr auto kOffsets = [] {
  std::array<int, 32> offsets{};
  for (int far = 1; far < kBoardSize; ++far) {
    offsets[8 - far] = -far * kBoardSize;
    offsets[16 - far] = -far;
    offsets[15 + far] = far;
    offsets[23 + far] = far * kBoardSize;
  }
  return offsets;
}();

constexpr auto kBitOfOffset = [] {
  std::array<std::uint32_t, 2UL * kSquareCount> bits{};
  for (std::size_t i = 0; i < kOffsets.size(); ++i) bits[kSquareCount + kOffsets[i]] = 1U << i;
  return bits;
}();

}  // namespace

// The bytes are the levels, then the pieces' masks, and then their squares.
UntriedMoves::UntriedMoves(const MoveList& moves, const float* logits, Bytes& bytes)
    : count_(static_cast<std::uint8_t>(moves.size())), best_level_(kTopLevel) {
  assert(!moves.empty() && std::ranges::is_sorted(moves));
  const std::size_t count = moves.size();
  float top = logits[0];
#pragma omp simd reduction(max : top)
  for (std::size_t i = 0; i < count; ++i) top = logits[i] > top ? logits[i] : top;
#pragma omp simd
  for (std::size_t i = 0; i < count; ++i) {
    // No prior may round to zero, since all the others may turn out to lose.
    const float level = (logits[i] - top) * kLevelsPerLogit + (kTopLevel + 0.5F);
    bytes[i] = static_cast<std::uint8_t>(static_cast<int>(level > 1 ? level : 1));
  }

  std::array<std::uint32_t, kSquareCount> masks;
  std::array<std::uint8_t, kSquareCount> squares;
  std::size_t piece = 0;
  std::uint32_t mask = 0;
  Square last = moves[0].from();
  for (const Move move : moves) {
    // Without a branch, which would be guessed wrong for each piece.
    const std::uint32_t is_new = move.from() != last ? 1 : 0;
    piece += is_new;
    masks[piece] = mask =
        (mask & (is_new - 1)) | kBitOfOffset[kSquareCount + move.to() - move.from()];
    squares[piece] = static_cast<std::uint8_t>(last = move.from());
  }
  pieces_ = static_cast<std::uint8_t>(piece + 1);
  std::memcpy(&bytes[count], masks.data(), sizeof(mask) * pieces_);
  std::memcpy(&bytes[count + sizeof(mask) * pieces_], squares.data(), pieces_);
}

MoveShare UntriedMoves::take_best(std::uint8_t* bytes) {
  const std::span levels(bytes, count_);
  if (scale_ == 0) {
    float total = 0;
#pragma omp simd reduction(+ : total)
    for (std::size_t i = 0; i < count_; ++i) total += kWeights[bytes[i]];
    scale_ = 1 / total;
  }
  const float prior = best_prior();
  auto* const best = static_cast<std::uint8_t*>(std::memchr(bytes, best_level_, count_));
  const Move move = move_at(best - bytes, bytes);
  std::uint8_t next = 0;
  *best = 0;
  for (const std::uint8_t level : levels) next = std::max(next, level);
  best_level_ = next;
  return {move, prior};
}

Move UntriedMoves::move_at(std::size_t index, const std::uint8_t* bytes) const {
  std::uint32_t mask = 0;
  for (std::size_t piece = 0;; ++piece) {
    std::memcpy(&mask, bytes + count_ + sizeof(mask) * piece, sizeof(mask));
    if (const std::size_t moves = std::popcount(mask); index >= moves) {
      index -= moves;
      continue;
    }
    for (; index > 0; --index) mask &= mask - 1;
    const Square from = bytes[count_ + sizeof(mask) * pieces_ + piece];
    return {from, from + kOffsets[std::countr_zero(mask)]};
  }
}

}  // namespace tablut
