#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "models/store/weights.h"

namespace tablut::table {

inline constexpr int kMaxLayers = 8;
inline constexpr int kMaxWidth = 64;
inline constexpr int kValueHidden = 64;
/// A sum over the board is scaled by this: a mean, but large enough for one piece to count.
inline constexpr float kPoolScale = 4.0F / 81;
/// Far above the usual, so that a row with a trace of a gradient takes only a trace of a step.
inline constexpr float kAdamEpsilon = 1e-4F;

struct Shape {
  explicit Shape(const Architecture& architecture)
      : width(architecture.sizes.at("width")), layers(architecture.sizes.at("layers")) {}

  int width;
  int layers;
};

/// `layer1.weight`, for instance.
std::string layer_tensor(int layer, std::string_view part);

/// The tables come first. Each tensor's first index is the side to move, and matrices are
/// [side, in, out].
std::vector<TensorSpec> tensor_specs(const Architecture& architecture);

/// Where each side's part of each tensor begins when all lie end to end, in the specs' order.
struct Layout {
  struct Layer {
    std::size_t own, beside, along, bias, weight, context;
  };
  struct Half {
    std::array<Layer, kMaxLayers> layers;
    std::size_t query, query_bias, origin, hidden, hidden_bias, out;
  };
  struct Matrix {
    std::size_t begin, inputs, outputs;
  };

  explicit Layout(const Architecture& architecture);

  Shape shape;
  std::vector<TensorSpec> specs;
  std::array<Half, 2> halves{};
  /// Those that are multiplied by, of both sides.
  std::vector<Matrix> matrices;
  std::size_t size = 0;
};

}  // namespace tablut::table
