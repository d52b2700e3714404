#pragma once

#include <cstddef>

#include "models/interface/aligned.h"
#include "models/store/weights.h"

// The two kinds of layer that inference on a CPU needs, with AVX2 chosen at run time.
// Activations are channels last: [board][square][channel].
namespace tablut {

using Floats = Aligned<float>;

/// Layers write their outputs in groups of this many.
inline constexpr std::size_t kOutputGroup = 16;

/// A 3x3 convolution, an optional addend and ReLU, by Winograd's F(3x3, 3x3) (Lavin and Gray 2016).
/// Nine tiles cover the board exactly, and each takes 25 multiplications in place of 81.
class WinogradConvolution {
 public:
  /// Both channel counts must be multiples of 16.
  WinogradConvolution(const Tensor& weight, const Tensor& bias);

  /// `addend` may be null, or the same as `out`.
  void apply(const float* in, const float* addend, float* out, std::size_t boards,
             Floats& scratch) const;

 private:
  std::size_t inputs_;
  std::size_t outputs_;
  Floats filters_;
  Floats bias_;
};

/// A dense layer. Its outputs are padded with zeros to a whole group.
class DenseLayer {
 public:
  DenseLayer(const Tensor& weight, const Tensor& bias, bool relu);

  /// The length of a row of outputs, padding included.
  [[nodiscard]] std::size_t width() const { return bias_.size(); }

  /// The input's rows lie `in_stride` apart. Resizes `out` to hold the result.
  void apply(const float* in, std::size_t in_stride, std::size_t rows, Floats& out) const;

 private:
  std::size_t inputs_;
  Floats matrix_;
  Floats bias_;
  bool relu_;
};

}  // namespace tablut
