#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "core/move.h"
#include "mcts/player.h"

namespace tablut {

/// A node's moves until they are tried, which most never are. Each takes one byte, for its logit in
/// sixteenths, and each piece takes five for all its destinations. The owner keeps those bytes.
class UntriedMoves {
 public:
  using Bytes = std::array<std::uint8_t, kMaxMoves + 5UL * kSquareCount>;

  UntriedMoves() = default;
  /// The moves must be in the order in which they were generated.
  UntriedMoves(const MoveList& moves, const float* logits, Bytes& bytes);

  [[nodiscard]] std::size_t bytes_used() const { return count_ + 5UL * pieces_; }
  [[nodiscard]] bool empty() const { return best_level_ == 0; }

  /// Removes the move with the highest prior.
  MoveShare take_best(std::uint8_t* bytes);
  /// The highest prior that is left, once a move has been taken.
  [[nodiscard]] float best_prior() const { return scale_ * kWeights[best_level_]; }

 private:
  /// Of each level, against the top one. Level 0 is a move that has been taken.
  static constexpr auto kWeights = [] {
    constexpr double kStep = 0.9394130628134758;  // exp(-1 / 16)
    std::array<float, 256> weights{};
    double weight = 1;
    for (std::size_t level = 255; level > 0; --level, weight *= kStep)
      weights[level] = static_cast<float>(weight);
    return weights;
  }();

  [[nodiscard]] Move move_at(std::size_t index, const std::uint8_t* bytes) const;

  float scale_ = 0;
  std::uint8_t count_ = 0;
  std::uint8_t pieces_ = 0;
  std::uint8_t best_level_ = 0;
};

}  // namespace tablut
