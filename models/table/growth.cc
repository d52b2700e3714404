#include "models/table/growth.h"

#include <algorithm>

#include "core/bitboard.h"
#include "models/table/shape.h"

namespace tablut::table {
namespace {

/// A new layer adds this to every channel of every square. With nothing to add, its ReLU would shut
/// at the first step that asked for less, and never open again.
constexpr float kNewLayerLift = 0.25F;

/// Copies each of the old rows to the start of its new place. A matrix over a context has two runs
/// of rows, one for the board and one for the king.
void copy_rows(const Tensor& old, Tensor& fresh, std::size_t old_width, std::size_t width,
               bool has_channel_rows) {
  const std::size_t old_length = old.shape.back();
  const std::size_t length = fresh.shape.back();
  for (std::size_t row = 0; row < old.values.size() / old_length; ++row) {
    const std::size_t place = has_channel_rows ? row / old_width * width + row % old_width : row;
    std::copy_n(&old.values[row * old_length], old_length, &fresh.values[place * length]);
  }
}

/// Has the heads answer as before, though every activation that they read is higher by `lift`.
void allow_for_lift(Weights& weights, float lift) {
  const std::size_t width = Shape(weights.architecture).width;
  const auto of = [&](const char* name) -> std::vector<float>& {
    return weights.tensors.at(name).values;
  };
  for (std::size_t side = 0; side < 2; ++side) {
    for (std::size_t i = 0; i < width * width; ++i) {
      const float change = lift * of("policy.weight")[side * width * width + i];
      of("policy.bias")[side * width + i % width] -= change;
      // A move's logit is its origin's query times its destination, which is lifted too.
      of("policy.origin")[side * width + i / width] -= change;
    }
    for (std::size_t i = 0; i < 2 * width * kValueHidden; ++i) {
      const float squares = i / kValueHidden < width ? kPoolScale * kSquareCount : 1;
      of("value.bias")[side * kValueHidden + i % kValueHidden] -=
          lift * squares * of("value.weight")[side * 2 * width * kValueHidden + i];
    }
  }
}

}  // namespace

void inherit(const Weights& old, Weights& fresh) {
  const std::size_t old_width = Shape(old.architecture).width;
  const std::size_t width = Shape(fresh.architecture).width;
  for (const TensorSpec& spec : tensor_specs(fresh.architecture)) {
    Tensor& tensor = fresh.tensors.at(spec.name);
    const auto earlier = old.tensors.find(spec.name);
    const bool is_new = earlier == old.tensors.end();
    for (std::size_t i = 0; spec.by_muon && i < tensor.values.size(); ++i) {
      // A layer may fill the new channels, but nothing reads them yet.
      const bool fills = spec.name.starts_with("layer") && i % width >= old_width;
      if (is_new || !fills) tensor.values[i] = 0;
    }
    if (!is_new) copy_rows(earlier->second, tensor, old_width, width, spec.by_muon);
  }
  const int old_layers = Shape(old.architecture).layers;
  const int layers = Shape(fresh.architecture).layers;
  for (int layer = old_layers; layer < layers; ++layer)
    std::ranges::fill(fresh.tensors.at(layer_tensor(layer, "bias")).values, kNewLayerLift);
  allow_for_lift(fresh, kNewLayerLift * static_cast<float>(layers - old_layers));
}

}  // namespace tablut::table
