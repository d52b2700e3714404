#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "models/store/weights.h"
#include "models/table/features.h"

namespace tablut::table {

inline constexpr int kMaxLayers = 8;
inline constexpr int kMaxWidth = 64;
inline constexpr int kValueHidden = 64;
/// A sum over the board is scaled by this: a mean, but large enough for one piece to count.
inline constexpr float kPoolScale = 4.0F / 81;
/// What a trait adds to a vector is scaled by this. Rules have many traits, and at full size their
/// steps together would shake it.
inline constexpr float kTraitScale = 0.2F;
/// Far above the usual, so that a row with a trace of a gradient takes only a trace of a step.
inline constexpr float kAdamEpsilon = 1e-4F;

struct Shape {
  explicit Shape(const Architecture& architecture)
      : width(architecture.sizes.at("width")),
        layers(architecture.sizes.at("layers")),
        detail(static_cast<Detail>(architecture.sizes.at("detail"))) {}

  int width;
  int layers;
  Detail detail;
};

/// `layer1.weight`, for instance.
std::string layer_tensor(int layer, std::string_view part);

/// The tensor that holds what each trait of the rules adds to a vector: [side, trait, length].
inline std::string rules_tensor(const std::string& vector) { return "rules." + vector; }

/// The tables come first. Each tensor's first index is the side to move, and matrices are
/// [side, in, out].
std::vector<TensorSpec> tensor_specs(const Architecture& architecture);

/// Room for all of one side's vectors.
inline constexpr std::size_t kMaxVectorsSize = (3 + 4 * kMaxLayers) * kMaxWidth + kValueHidden;

/// Where each side's part of each tensor begins when all lie end to end, in the specs' order.
///
/// The vectors depend on the rules. So a pass reads them from a block of their own, into which they
/// are first added up.
struct Layout {
  struct Layer {
    std::size_t own, beside, along, bias;  ///< In the block.
    std::size_t weight, context;
  };
  struct Vector {
    std::size_t place;  ///< In the block.
    std::size_t length, begin, by_rules;
  };
  struct Half {
    std::array<Layer, kMaxLayers> layers;
    std::size_t input_bias, query_bias, origin, hidden_bias;  ///< In the block.
    std::size_t query, hidden, out;
    std::vector<Vector> vectors;
  };
  struct Matrix {
    std::size_t begin, inputs, outputs;
    float decay;
  };

  explicit Layout(const Architecture& architecture);

  Shape shape;
  std::vector<TensorSpec> specs;
  std::array<Half, 2> halves{};
  /// Those that are multiplied by, of both sides.
  std::vector<Matrix> matrices;
  std::size_t size = 0;
  std::size_t tables_size = 0;
  std::size_t vectors_size = 0;  ///< Of a block.
};

}  // namespace tablut::table
