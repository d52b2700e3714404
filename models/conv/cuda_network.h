#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

// What the host and the CUDA kernel agree on. nvcc reads it, so it includes nothing of the project;
// cuda_packing.cc checks its constants.
namespace tablut::gpu {

inline constexpr int kSide = 9;
inline constexpr int kSquares = kSide * kSide;
inline constexpr int kMostMoves = 252;
inline constexpr int kPlanes = 16;
inline constexpr int kKingPlane = 2;
/// The heads' first layers run as one: the policy's channels, then as many for the value.
inline constexpr int kHeadChannels = 32;
inline constexpr int kValues = 4;

inline constexpr int kWarpSize = 32;
/// A warp computes this many squares by this many channels at once.
inline constexpr int kTile = 64;
/// Tensor cores multiply matrices of this many rows and columns.
inline constexpr int kMatrix = 16;
inline constexpr int kMostWarps = 8;
/// Three boards fill four tiles with little to spare.
inline constexpr int kMostBoards = 3;

constexpr int tiles_for(int count) { return (count + kTile - 1) / kTile; }

/// One thread's share of a matrix: eight half-precision numbers, two to a word.
struct alignas(16) Fragment {
  std::array<std::uint32_t, 4> words;
};

struct Question {
  std::array<std::uint16_t, kSquares> planes;
  std::uint16_t move_count;
  std::array<std::uint16_t, kMostMoves> moves;  ///< The origin, and the destination times 256.
};

struct Answer {
  std::array<float, kValues> values;
  std::array<float, kMostMoves> logits;
};

/// A network's shape, and how a block of threads lays out its shared memory for it, in words.
struct Plan {
  int blocks;
  int channels;
  int value_hidden;
  std::uint64_t pooling_blocks;  ///< A bit for each residual block.
  int boards;                    ///< For each block of threads.

  [[nodiscard]] constexpr int rows() const { return boards * kSquares; }
  [[nodiscard]] constexpr int threads() const {
    const int warps = tiles_for(rows()) * tiles_for(channels);
    return kWarpSize * (warps < kMostWarps ? warps : kMostWarps);
  }

  /// A square's channels. The padding puts any eight rows in a run on different memory banks.
  [[nodiscard]] constexpr int row_words() const { return tiles_for(channels) * kTile / 2 + 4; }
  /// Room for one board's input or output of a dense layer.
  [[nodiscard]] constexpr int vector_words() const {
    const int pooled = 2 * tiles_for(channels) * kTile;
    return pooled > value_hidden ? pooled : value_hidden + value_hidden % 2;
  }

  /// Before it lie zeros, which stand for the squares off the board.
  [[nodiscard]] constexpr int trunk() const { return row_words() + kWarpSize; }
  [[nodiscard]] constexpr int hidden() const { return trunk() + rows() * row_words(); }
  [[nodiscard]] constexpr int pooled() const { return hidden() + rows() * row_words(); }
  [[nodiscard]] constexpr int mixed() const { return pooled() + boards * vector_words(); }
  [[nodiscard]] constexpr int kings() const { return mixed() + boards * vector_words(); }
  [[nodiscard]] constexpr std::size_t shared_bytes() const { return 4UL * (kings() + boards); }
};

/// One batch. The weights lie in the order in which the kernel uses them.
struct Job {
  Plan plan;
  const Fragment* fragments;
  const float* scalars;
  const Question* questions;
  Answer* answers;
  int count;
};

/// The kernel, for cudaLaunchKernel. Its one argument is a Job.
const void* network_kernel();

}  // namespace tablut::gpu
