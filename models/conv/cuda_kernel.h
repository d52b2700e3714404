#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "models/conv/cuda_network.h"

#ifdef __CUDACC__
#define TABLUT_DEVICE __device__ __forceinline__
#define TABLUT_UNROLL _Pragma("unroll")
// Where unrolling gains nothing, it only crowds the instruction cache.
#define TABLUT_NO_UNROLL _Pragma("unroll 1")
#else
#define TABLUT_DEVICE
#define TABLUT_UNROLL
#define TABLUT_NO_UNROLL
#endif

// The whole network as one CUDA kernel. A block of threads takes a few boards through every layer,
// and their activations never leave its shared memory. So a batch is one launch of any size, and
// small batches from many search threads fill a GPU as well as one large batch would.
// Offsets are 32-bit throughout, which is a GPU's own width.
// NOLINTBEGIN(bugprone-implicit-widening-of-multiplication-result)
namespace tablut::gpu {

inline constexpr int kMatricesPerTile = kTile / kMatrix;
using Fragments = std::array<Fragment, kMatricesPerTile>;

struct alignas(8) Pair {
  float first;
  float second;
};

/// A thread's share of a tile of outputs: a pair of channels in every eight, on one row in eight.
using Sums = std::array<std::array<Pair, kTile / 8>, kTile / 8>;

/// One thread's part in that. `Thread` is the hardware: cuda_network.cu has the real one, and the
/// tests have one that runs on a CPU.
template <typename Thread>
class ForwardPass {
 public:
  TABLUT_DEVICE ForwardPass(const Job& job, Thread thread)
      : thread_(thread),
        plan_(job.plan),
        fragments_(job.fragments),
        scalars_(job.scalars),
        questions_(job.questions + thread.block() * plan_.boards),
        answers_(job.answers + thread.block() * plan_.boards),
        boards_(std::min(plan_.boards, job.count - thread.block() * plan_.boards)) {}

  TABLUT_DEVICE void run() {
    const int channels = plan_.channels;
    unpack_planes();
    layer<Kind::kPlain>(plan_.hidden(), kPlanes, plan_.trunk(), channels);
    for (int block = 0; block < plan_.blocks; ++block) {
      layer<Kind::kPlain>(plan_.trunk(), channels, plan_.hidden(), channels);
      const bool pools = (plan_.pooling_blocks >> block & 1) != 0;
      if (pools) {
        pool(0, channels);
        dense(plan_.pooled(), 2 * channels, plan_.mixed(), channels, /*relu=*/false);
      }
      layer<Kind::kResidual>(plan_.hidden(), channels, plan_.trunk(), channels, pools);
    }
    layer<Kind::kHeads>(plan_.trunk(), channels, plan_.hidden(), 2 * kHeadChannels);
    pool(kHeadChannels, kHeadChannels);
    dense(plan_.pooled(), 3 * kHeadChannels, plan_.mixed(), plan_.value_hidden, /*relu=*/true);
    dense(plan_.mixed(), plan_.value_hidden, plan_.pooled(), kValues, /*relu=*/false);
    answer();
  }

 private:
  enum class Kind : std::uint8_t {
    kPlain,     ///< A convolution and ReLU.
    kResidual,  ///< The same, but added to what is in its place before the ReLU.
    kHeads,     ///< Each square by itself, with no ReLU.
  };

  [[nodiscard]] TABLUT_DEVICE int lane() const { return thread_.index() % kWarpSize; }
  [[nodiscard]] TABLUT_DEVICE std::uint32_t& word(int buffer, int row, int channel) const {
    return thread_.words()[buffer + row * plan_.row_words() + channel / 2];
  }
  [[nodiscard]] TABLUT_DEVICE float* vector(int buffer, int board) const {
    return thread_.floats() + buffer + board * plan_.vector_words();
  }
  /// Unlike fmax it keeps a NaN, so that an overflow shows in the outputs.
  TABLUT_DEVICE static float rectified(float value) { return value < 0 ? 0 : value; }
  TABLUT_DEVICE static Pair relu(Pair pair) {
    return {rectified(pair.first), rectified(pair.second)};
  }
  TABLUT_DEVICE static Pair add(Pair a, Pair b) { return {a.first + b.first, a.second + b.second}; }

  TABLUT_DEVICE void unpack_planes() {
    TABLUT_NO_UNROLL
    for (int i = thread_.index(); i < plan_.trunk(); i += plan_.threads()) thread_.words()[i] = 0;
    for (int row = thread_.index(); row < boards_ * kSquares; row += plan_.threads()) {
      const int bits = questions_[row / kSquares].planes[row % kSquares];
      if ((bits >> kKingPlane & 1) != 0) thread_.words()[plan_.kings() + row / kSquares] = row;
      for (int plane = 0; plane < kPlanes; plane += 2) {
        word(plan_.hidden(), row, plane) = Thread::narrow(
            {static_cast<float>(bits >> plane & 1), static_cast<float>(bits >> (plane + 1) & 1)});
      }
    }
    thread_.sync();
  }

  /// A layer over every square, as a matrix product. With `offset`, each board's mixed vector is
  /// added too. The outputs are padded to whole tiles.
  template <Kind kKind>
  TABLUT_DEVICE void layer(int from, int inputs, int to, int outputs, bool offset = false) {
    constexpr int kTaps = kKind == Kind::kHeads ? 1 : 9;
    const int row_tiles = tiles_for(boards_ * kSquares);
    const int tile_fragments = kTaps * inputs / kMatrix * kMatricesPerTile * kWarpSize;
    for (int tile = thread_.index() / kWarpSize; tile < row_tiles * tiles_for(outputs);
         tile += plan_.threads() / kWarpSize) {
      const int first_row = tile % row_tiles * kTile;
      const int first_channel = tile / row_tiles * kTile + lane() % 4 * 2;
      Sums sums;
      TABLUT_UNROLL
      for (int column = 0; column < kTile / 8; ++column) {
        const float* bias = scalars_ + first_channel + 8 * column;
        TABLUT_UNROLL
        for (int line = 0; line < kTile / 8; ++line) sums[line][column] = {bias[0], bias[1]};
      }
      accumulate<kTaps>(sums, from, first_row, inputs,
                        fragments_ + tile / row_tiles * tile_fragments + lane());
      if (offset) add_offsets(sums, first_row + lane() / 4, first_channel);
      store<kKind>(sums, to, first_row + lane() / 4, first_channel);
    }
    fragments_ += tiles_for(outputs) * tile_fragments;
    scalars_ += tiles_for(outputs) * kTile;
    thread_.sync();
  }

  template <int kTaps>
  TABLUT_DEVICE void accumulate(Sums& sums, int from, int first_row, int inputs,
                                const Fragment* weights) const {
    const int row = first_row + lane() % kMatrix;
    std::array<int, kMatricesPerTile> on_board;
    TABLUT_UNROLL
    for (int m = 0; m < kMatricesPerTile; ++m) on_board[m] = taps_on_board(row + m * kMatrix);

    Fragments next = fetch(weights);
    TABLUT_NO_UNROLL
    for (int tap = 4 - kTaps / 2; tap <= 4 + kTaps / 2; ++tap) {
      const int shift = (tap / 3 - 1) * kSide + tap % 3 - 1;
      std::array<int, kMatricesPerTile> places;
      TABLUT_UNROLL
      for (int m = 0; m < kMatricesPerTile; ++m) {
        const int place =
            from + (row + m * kMatrix + shift) * plan_.row_words() + lane() / kMatrix * 4;
        // The zeros are read from the bank that the square would have been on.
        places[m] = (on_board[m] >> tap & 1) != 0 ? place : place & (kWarpSize - 1);
      }
      for (int input = 0; input < inputs; input += kMatrix) {
        // Weights come from far away, so they are asked for a step early.
        const Fragments filters = next;
        next = fetch(weights += kMatricesPerTile * kWarpSize);
        Fragments squares;
        TABLUT_UNROLL
        for (int m = 0; m < kMatricesPerTile; ++m)
          squares[m] = thread_.load_matrix(places[m] + input / 2);
        thread_.multiply(sums, squares, filters);
      }
    }
  }

  /// A bit for each of the nine squares around a row's that exists.
  [[nodiscard]] TABLUT_DEVICE int taps_on_board(int row) const {
    const int rank = row % kSquares / kSide;
    const int file = row % kSide;
    int taps = row < boards_ * kSquares ? 0777 : 0;
    if (rank == 0) taps &= 0770;
    if (rank == kSide - 1) taps &= 0077;
    if (file == 0) taps &= 0666;
    if (file == kSide - 1) taps &= 0333;
    return taps;
  }

  TABLUT_DEVICE static Fragments fetch(const Fragment* weights) {
    Fragments fetched;
    TABLUT_UNROLL
    for (int m = 0; m < kMatricesPerTile; ++m) fetched[m] = Thread::load(weights + m * kWarpSize);
    return fetched;
  }

  TABLUT_DEVICE void add_offsets(Sums& sums, int first_row, int first_channel) const {
    TABLUT_UNROLL
    for (int line = 0; line < kTile / 8; ++line) {
      const int board = std::min((first_row + 8 * line) / kSquares, boards_ - 1);
      const float* offsets = vector(plan_.mixed(), board) + first_channel;
      TABLUT_UNROLL
      for (int column = 0; column < kTile / 8; ++column)
        sums[line][column] =
            add(sums[line][column], {offsets[8 * column], offsets[8 * column + 1]});
    }
  }

  template <Kind kKind>
  TABLUT_DEVICE void store(const Sums& sums, int to, int first_row, int first_channel) const {
    TABLUT_UNROLL
    for (int line = 0; line < kTile / 8; ++line) {
      const int row = first_row + 8 * line;
      if (row >= boards_ * kSquares) break;
      std::uint32_t* words = &word(to, row, first_channel);

      TABLUT_UNROLL
      for (int column = 0; column < kTile / 8; ++column) {
        Pair sum = sums[line][column];
        if (kKind == Kind::kResidual) sum = add(sum, Thread::widen(words[4 * column]));
        words[4 * column] = Thread::narrow(kKind == Kind::kHeads ? sum : relu(sum));
      }
    }
  }

  /// From `count` of the hidden channels, after ReLU: their means, their maxima, and for the value
  /// head their values on the king's square.
  TABLUT_DEVICE void pool(int first_channel, int count) const {
    TABLUT_NO_UNROLL
    for (int item = 2 * thread_.index(); item < boards_ * count; item += 2 * plan_.threads()) {
      const int board = item / count;
      const int channel = item % count;
      const auto at = [&](int row) {
        return relu(Thread::widen(word(plan_.hidden(), row, first_channel + channel)));
      };
      Pair sum{};
      Pair top{};
      TABLUT_NO_UNROLL
      for (int rank = 0; rank < kSide; ++rank) {
        TABLUT_UNROLL
        for (int file = 0; file < kSide; ++file) {
          const Pair pair = at(board * kSquares + rank * kSide + file);
          sum = add(sum, pair);
          top = {std::fmax(top.first, pair.first), std::fmax(top.second, pair.second)};
        }
      }
      const auto put = [&](int part, Pair pair) {
        float* place = vector(plan_.pooled(), board) + part * count + channel;
        place[0] = pair.first;
        place[1] = pair.second;
      };
      put(0, {sum.first / kSquares, sum.second / kSquares});
      put(1, top);
      if (first_channel > 0) put(2, at(static_cast<int>(thread_.words()[plan_.kings() + board])));
    }
    thread_.sync();
  }

  /// Its weights are [inputs, outputs], and the biases follow.
  TABLUT_DEVICE void dense(int from, int inputs, int to, int outputs, bool relu) {
    constexpr int kAtOnce = 32;
    TABLUT_NO_UNROLL
    for (int item = thread_.index(); item < boards_ * outputs; item += plan_.threads()) {
      const float* input = vector(from, item / outputs);
      const float* weights = scalars_ + item % outputs;
      float sum = weights[inputs * outputs];
      int done = 0;
      TABLUT_NO_UNROLL
      for (; done + kAtOnce <= inputs; done += kAtOnce) {
        TABLUT_UNROLL
        for (int i = 0; i < kAtOnce; ++i) sum += input[done + i] * weights[(done + i) * outputs];
      }
      TABLUT_NO_UNROLL
      for (; done < inputs; ++done) sum += input[done] * weights[done * outputs];
      vector(to, item / outputs)[item % outputs] = relu ? rectified(sum) : sum;
    }
    scalars_ += (inputs + 1) * outputs;
    thread_.sync();
  }

  /// A warp to a board, since each read of a question may cross the bus.
  TABLUT_DEVICE void answer() const {
    for (int board = thread_.index() / kWarpSize; board < boards_;
         board += plan_.threads() / kWarpSize) {
      const Question& question = questions_[board];
      if (lane() < kValues) answers_[board].values[lane()] = vector(plan_.pooled(), board)[lane()];
      const int move_count = question.move_count;
      TABLUT_NO_UNROLL
      for (int i = lane(); i < move_count; i += kWarpSize) {
        const int move = question.moves[i];
        answers_[board].logits[i] = logit(board, move % 256, move / 256);
      }
    }
  }

  /// The dot product of policy_map.h.
  [[nodiscard]] TABLUT_DEVICE float logit(int board, int from, int to) const {
    constexpr int kLength = kHeadChannels / 4;
    const int leaving = from % kSide == to % kSide ? 2 * kLength : 0;
    float sum = 0;
    for (int channel = leaving; channel < leaving + kLength; channel += 2) {
      const Pair a = Thread::widen(word(plan_.hidden(), board * kSquares + from, channel));
      const Pair b = Thread::widen(word(plan_.hidden(), board * kSquares + to, channel + kLength));
      sum += a.first * b.first + a.second * b.second;
    }
    return sum;
  }

  Thread thread_;
  Plan plan_;
  /// These two move on as the layers use them.
  const Fragment* fragments_;
  const float* scalars_;
  const Question* questions_;
  Answer* answers_;
  int boards_;
};

}  // namespace tablut::gpu
// NOLINTEND(bugprone-implicit-widening-of-multiplication-result)
