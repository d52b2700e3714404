#include "models/conv/cpu_layers.h"

#include <algorithm>
#include <array>

#include "core/base/vectorised.h"
#include "core/bitboard.h"

namespace tablut {
namespace {

constexpr std::size_t kLanes = 8;
using Vector [[gnu::vector_size(kLanes * sizeof(float)), gnu::may_alias]] = float;

constexpr int kTileSide = 3;
constexpr int kPatchSide = 5;  ///< A tile and its border.
constexpr int kTilesAcross = kBoardSize / kTileSide;
constexpr std::size_t kTiles = kSquareCount / (kTileSide * kTileSide);
constexpr std::size_t kTerms = 25;  ///< Of a transformed patch; each has a matrix product.

const Vector& at(const float* data) { return *reinterpret_cast<const Vector*>(data); }
// NOLINTNEXTLINE(readability-non-const-parameter): it is written through the result.
Vector& at(float* data) { return *reinterpret_cast<Vector*>(data); }

/// Where a weight lies in a matrix that is stored group by group, so that a product reads it in
/// one run.
std::size_t packed_index(std::size_t in, std::size_t out, std::size_t inputs) {
  return (out / kOutputGroup * inputs + in) * kOutputGroup + out % kOutputGroup;
}

/// Rows of floats that lie `stride` apart.
template <typename Float>
struct Rows {
  Float* data;
  std::size_t stride;

  Float* operator[](std::size_t row) const { return data + row * stride; }
  [[nodiscard]] Rows from(std::size_t row, std::size_t column) const {
    return {(*this)[row] + column, stride};
  }
};

/// One group of outputs for kRows rows. Six rows fill AVX2's registers.
template <std::size_t kRows>
[[gnu::always_inline]] inline void multiply_block(Rows<const float> in, const float* group,
                                                  std::size_t inputs, Rows<float> out) {
  Vector sums[kRows][2] = {};  // NOLINT(*-c-arrays): std::array would drop Vector's attributes.
  for (std::size_t i = 0; i < inputs; ++i, group += kOutputGroup) {
#pragma GCC unroll 6
    for (std::size_t row = 0; row < kRows; ++row) {
      sums[row][0] += in[row][i] * at(group);
      sums[row][1] += in[row][i] * at(group + kLanes);
    }
  }
#pragma GCC unroll 6
  for (std::size_t row = 0; row < kRows; ++row) {
    at(out[row]) = sums[row][0];
    at(out[row] + kLanes) = sums[row][1];
  }
}

TABLUT_VECTORISED
void multiply(Rows<const float> in, std::size_t rows, const float* matrix, std::size_t inputs,
              std::size_t outputs, Rows<float> out) {
  for (std::size_t column = 0; column < outputs; column += kOutputGroup) {
    const float* group = matrix + column * inputs;
    std::size_t row = 0;
    for (; row + 6 <= rows; row += 6) {
      multiply_block<6>(in.from(row, 0), group, inputs, out.from(row, column));
    }
    for (; row + 3 <= rows; row += 3) {
      multiply_block<3>(in.from(row, 0), group, inputs, out.from(row, column));
    }
    for (; row < rows; ++row) {
      multiply_block<1>(in.from(row, 0), group, inputs, out.from(row, column));
    }
  }
}

// The three transforms along one axis, for the points 0, 1, -1, 2 and infinity.

[[gnu::always_inline]] inline void transform_input(const Vector& d0, const Vector& d1,
                                                   const Vector& d2, const Vector& d3,
                                                   const Vector& d4, Rows<float> out) {
  const Vector odd = d3 - d1;
  const Vector upper = d3 - d2;
  at(out[0]) = 2 * (d0 - d2) + odd;
  at(out[1]) = upper - 2 * d1;
  at(out[2]) = 2 * (d1 - d2) + upper;
  at(out[3]) = odd;
  at(out[4]) = d4 - d2 - 2 * odd;
}

[[gnu::always_inline]] inline void transform_output(Rows<const float> in, Rows<float> out) {
  const Vector sum = at(in[1]) + at(in[2]);
  at(out[0]) = at(in[0]) + sum + at(in[3]);
  at(out[1]) = at(in[1]) - at(in[2]) + 2 * at(in[3]);
  at(out[2]) = sum + 4 * at(in[3]) + at(in[4]);
}

constexpr std::array<std::array<double, 3>, kPatchSide> kFilterTransform{
    {{1.0 / 2, 0, 0},
     {-1.0 / 2, -1.0 / 2, -1.0 / 2},
     {-1.0 / 6, 1.0 / 6, -1.0 / 6},
     {1.0 / 6, 1.0 / 3, 2.0 / 3},
     {0, 0, 1}}};

/// Transforms the three overlapping patches of a line of nine, whose borders are zero. Patch
/// `tile` goes to `out.from(0, tile * tile_stride)`.
[[gnu::always_inline]] inline void transform_line(Rows<const float> line, Rows<float> out,
                                                  std::size_t tile_stride) {
  const Vector zero = {};
  transform_input(zero, at(line[0]), at(line[1]), at(line[2]), at(line[3]), out);
  transform_input(at(line[2]), at(line[3]), at(line[4]), at(line[5]), at(line[6]),
                  out.from(0, tile_stride));
  transform_input(at(line[5]), at(line[6]), at(line[7]), at(line[8]), zero,
                  out.from(0, 2 * tile_stride));
}

/// One board into `terms[term] + tile * channels`.
TABLUT_VECTORISED
void transform_board(const float* board, std::size_t channels, Rows<float> terms) {
  constexpr std::size_t kWidth = kLanes * kTilesAcross * kPatchSide;
  alignas(64) std::array<float, kBoardSize * kWidth> ranks;
  for (std::size_t channel = 0; channel < channels; channel += kLanes) {
    for (std::size_t rank = 0; rank < kBoardSize; ++rank) {
      transform_line({board + rank * kBoardSize * channels + channel, channels},
                     {&ranks[rank * kWidth], kLanes}, kPatchSide * kLanes);
    }
    for (std::size_t across = 0; across < kTilesAcross; ++across) {
      for (std::size_t x = 0; x < kPatchSide; ++x) {
        transform_line({&ranks[(across * kPatchSide + x) * kLanes], kWidth},
                       {terms[x] + across * channels + channel, kPatchSide * terms.stride},
                       kTilesAcross * channels);
      }
    }
  }
}

/// The reverse, for one board, with the bias, the addend and ReLU.
TABLUT_VECTORISED
void restore_board(Rows<const float> terms, std::size_t channels, const float* bias,
                   const float* addend, float* board) {
  alignas(64) std::array<float, kLanes * kTileSide * kPatchSide> half;
  alignas(64) std::array<float, kLanes * kTileSide> line;
  const Vector zero = {};
  for (std::size_t tile = 0; tile < kTiles; ++tile) {
    const std::size_t corner = (tile / kTilesAcross * kBoardSize + tile % kTilesAcross) * kTileSide;
    for (std::size_t channel = 0; channel < channels; channel += kLanes) {
#pragma GCC unroll 5
      for (std::size_t x = 0; x < kPatchSide; ++x) {
        transform_output({terms[x] + tile * channels + channel, kPatchSide * terms.stride},
                         {&half[x * kLanes], kPatchSide * kLanes});
      }
#pragma GCC unroll 3
      for (std::size_t y = 0; y < kTileSide; ++y) {
        transform_output({&half[y * kPatchSide * kLanes], kLanes}, {line.data(), kLanes});
#pragma GCC unroll 3
        for (std::size_t x = 0; x < kTileSide; ++x) {
          const std::size_t index = (corner + y * kBoardSize + x) * channels + channel;
          Vector value = at(&line[x * kLanes]) + at(bias + channel);
          if (addend != nullptr) value += at(addend + index);
          at(board + index) = value < zero ? zero : value;
        }
      }
    }
  }
}

TABLUT_VECTORISED
/// Here and above, ReLU is written so as to keep a NaN, or an overflow would not show.
void add_bias(Floats& rows, const Floats& bias, bool relu) {
  const Vector zero = {};
  for (std::size_t row = 0; row < rows.size(); row += bias.size()) {
    for (std::size_t i = 0; i < bias.size(); i += kLanes) {
      const Vector value = at(&rows[row + i]) + at(&bias[i]);
      at(&rows[row + i]) = value;
      if (relu) at(&rows[row + i]) = value < zero ? zero : value;
    }
  }
}

}  // namespace

WinogradConvolution::WinogradConvolution(const Tensor& weight, const Tensor& bias)
    : inputs_(weight.shape[1]),
      outputs_(weight.shape[0]),
      filters_(kTerms * inputs_ * outputs_),
      bias_(bias.values.begin(), bias.values.end()) {
  for (std::size_t filter = 0; filter < inputs_ * outputs_; ++filter) {
    const std::size_t place = packed_index(filter % inputs_, filter / inputs_, inputs_);
    for (std::size_t term = 0; term < kTerms; ++term) {
      double sum = 0;
      for (std::size_t tap = 0; tap < 9; ++tap) {
        sum += kFilterTransform[term / kPatchSide][tap / 3] *
               kFilterTransform[term % kPatchSide][tap % 3] * weight.values[filter * 9 + tap];
      }
      filters_[term * inputs_ * outputs_ + place] = static_cast<float>(sum);
    }
  }
}

void WinogradConvolution::apply(const float* in, const float* addend, float* out,
                                std::size_t boards, Floats& scratch) const {
  // Each term's product overwrites the inputs of the term before, which halves what must stay in
  // the cache. The extra cache line keeps the terms from falling into the same cache sets.
  const std::size_t tiles = boards * kTiles;
  const std::size_t stride = tiles * std::max(inputs_, outputs_) + kOutputGroup;
  scratch.resize(std::max(scratch.size(), (kTerms + 1) * stride));
  const Rows<float> terms{scratch.data(), stride};
  for (std::size_t board = 0; board < boards; ++board) {
    transform_board(in + board * kSquareCount * inputs_, inputs_,
                    terms.from(1, board * kTiles * inputs_));
  }
  for (std::size_t term = 0; term < kTerms; ++term) {
    multiply({terms[term + 1], inputs_}, tiles, &filters_[term * inputs_ * outputs_], inputs_,
             outputs_, {terms[term], outputs_});
  }
  for (std::size_t board = 0; board < boards; ++board) {
    const std::size_t offset = board * kSquareCount * outputs_;
    restore_board({terms[0] + board * kTiles * outputs_, stride}, outputs_, bias_.data(),
                  addend != nullptr ? addend + offset : nullptr, out + offset);
  }
}

DenseLayer::DenseLayer(const Tensor& weight, const Tensor& bias, bool relu)
    : inputs_(weight.shape[1]), bias_(bias.values.begin(), bias.values.end()), relu_(relu) {
  bias_.resize((bias_.size() + kOutputGroup - 1) / kOutputGroup * kOutputGroup);
  matrix_.resize(inputs_ * width());
  for (std::size_t i = 0; i < weight.values.size(); ++i) {
    matrix_[packed_index(i % inputs_, i / inputs_, inputs_)] = weight.values[i];
  }
}

void DenseLayer::apply(const float* in, std::size_t in_stride, std::size_t rows,
                       Floats& out) const {
  out.resize(rows * width());
  multiply({in, in_stride}, rows, matrix_.data(), inputs_, width(), {out.data(), width()});
  add_bias(out, bias_, relu_);
}

}  // namespace tablut
