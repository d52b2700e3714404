#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "core/position.h"
#include "models/interface/aligned.h"
#include "models/table/byte_layer.h"
#include "models/table/shape.h"
#include "models/table/traits.h"

// A table network's tensors end to end, as its Layout says, in the forms that the kernels read.
namespace tablut::table {

/// With no tensors, it is all zeros.
Aligned<float> flatten(const Layout& layout, const NamedTensors& tensors);
NamedTensors unflatten(const Layout& layout, const Aligned<float>& values);

/// Writes the matrix as [out, in], in its own place.
void transpose(const Layout::Matrix& matrix, const Aligned<float>& values, Aligned<float>& turned);

/// One side's vectors, as they are under some rules.
template <typename T>
struct alignas(64) VectorBlock : std::array<T, kMaxVectorsSize> {};

/// Calls `visit` with the place and the weight of each of the rows that a vector is the sum of.
template <typename Visit>
[[gnu::always_inline]] inline void for_each_term(const Layout::Vector& vector, Traits traits,
                                                 const Visit& visit) {
  visit(vector.begin, 1.0F);
  for (auto rest = traits.to_ulong(); rest != 0; rest &= rest - 1)
    visit(vector.by_rules + std::countr_zero(rest) * vector.length, kTraitScale);
}

/// Activations, table rows and biases count in 256ths, and so stop at 128.
inline constexpr int kActivationBits = 8;

/// The network in 16-bit integers, for one rule set. What is too large for them is cut down: see
/// SearchNetwork.
struct Quantised {
  Quantised(Layout places, Aligned<float> exact, Traits traits);

  Layout layout;
  /// Matrices are [in / 2, out, 2].
  Aligned<std::int16_t> values;
  /// For each side. A layer's three factors are shares of 32,768.
  std::array<VectorBlock<std::int16_t>, 2> vectors;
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
