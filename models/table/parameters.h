#pragma once

#include <cstdint>
#include <vector>

#include "core/position.h"
#include "models/interface/aligned.h"
#include "models/table/byte_layer.h"
#include "models/table/shape.h"

// A table network's tensors end to end, as its Layout says, in the forms that the kernels read.
namespace tablut::table {

/// With no tensors, it is all zeros.
Aligned<float> flatten(const Layout& layout, const NamedTensors& tensors);
NamedTensors unflatten(const Layout& layout, const Aligned<float>& values);

/// Writes each of the layout's matrices as [out, in], in its own place.
void transpose_matrices(const Layout& layout, const Aligned<float>& values, Aligned<float>& turned);

/// Activations, table rows and biases count in 256ths, and so stop at 128.
inline constexpr int kActivationBits = 8;

/// The network in 16-bit integers. What is too large for them is cut down: see SearchNetwork.
struct Quantised {
  Quantised(Layout places, Aligned<float> exact);

  Layout layout;
  /// Matrices are [in / 2, out, 2], and a layer's three factors are shares of 32,768.
  Aligned<std::int16_t> values;
  /// Whatever is multiplied by and summed has this many bits after the point.
  int weight_bits;
  /// White's layers and then Black's, or none.
  std::vector<ByteLayer> byte_layers;

  [[nodiscard]] const ByteLayer* byte_layers_of(Side mover) const {
    if (byte_layers.empty()) return nullptr;
    return &byte_layers[mover == Side::kWhite ? 0 : byte_layers.size() / 2];
  }
};

}  // namespace tablut::table
