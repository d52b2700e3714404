#include "models/table/parameters.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "models/interface/outputs.h"
#include "models/table/kernels.h"

namespace tablut::table {
namespace {

constexpr float kMost = 32'767;

std::int16_t fixed(float value, int bits) {
  const float scaled = std::clamp(value * static_cast<float>(1 << bits), -kMost, kMost);
  return static_cast<std::int16_t>(scaled + std::copysign(0.5F, scaled));
}

/// Brings each channel's three factors within 1, and makes up for it in the matrix after them.
void shrink_factors(const Layout::Layer& layer, std::size_t width, VectorBlock<float>& vectors,
                    Aligned<float>& values) {
  for (std::size_t channel = 0; channel < width; ++channel) {
    const std::array places{layer.own + channel, layer.beside + channel, layer.along + channel};
    float largest = 1;
    for (const std::size_t place : places) largest = std::max(largest, std::abs(vectors[place]));
    for (const std::size_t place : places) vectors[place] /= largest;
    for (float& weight : std::span(values).subspan(layer.weight + channel * width, width))
      weight *= largest;
  }
}

}  // namespace

Aligned<float> flatten(const Layout& layout, const NamedTensors& tensors) {
  Aligned<float> values(layout.size);
  if (tensors.empty()) return values;
  auto next = values.begin();
  for (const TensorSpec& spec : layout.specs)
    next = std::ranges::copy(tensors.at(spec.name).values, next).out;
  return values;
}

NamedTensors unflatten(const Layout& layout, const Aligned<float>& values) {
  NamedTensors tensors;
  const float* next = values.data();
  for (const TensorSpec& spec : layout.specs) {
    tensors[spec.name] = {.shape = spec.shape, .values = {next, next + spec.size()}};
    next += spec.size();
  }
  return tensors;
}

void transpose(const Layout::Matrix& matrix, const Aligned<float>& values, Aligned<float>& turned) {
  for (std::size_t out = 0; out < matrix.outputs; ++out) {
    for (std::size_t in = 0; in < matrix.inputs; ++in)
      turned[matrix.begin + out * matrix.inputs + in] =
          values[matrix.begin + in * matrix.outputs + out];
  }
}

Quantised::Quantised(Layout places, Aligned<float> exact, Traits traits)
    : layout(std::move(places)), values(layout.size) {
  const std::size_t width = layout.shape.width;
  constexpr std::size_t kOutSize = std::size_t{kValueOutputs} * kValueHidden;
  // More bits than 13 could overflow a sum whose result an activation can hold.
  float largest = kMost / (1 << 13);
  const auto make_room = [&](const float* begin, std::size_t count) {
    for (const float value : std::span(begin, count)) largest = std::max(largest, std::abs(value));
  };
  std::array<VectorBlock<float>, 2> blocks;
  for (std::size_t side = 0; side < blocks.size(); ++side) {
    const Layout::Half& half = layout.halves[side];
    add_up_vectors(half, exact.data(), traits, blocks[side]);
    for (int layer = 0; layer < layout.shape.layers; ++layer)
      shrink_factors(half.layers[layer], width, blocks[side], exact);
    make_room(&blocks[side][half.origin], width);
    make_room(&exact[half.out], kOutSize);
  }
  for (const Layout::Matrix& matrix : layout.matrices)
    make_room(&exact[matrix.begin], matrix.inputs * matrix.outputs);
  weight_bits = std::max(1, std::ilogb(kMost / largest));

  const auto convert = [](const auto& from, auto& to, std::size_t begin, std::size_t count,
                          int bits) {
    for (std::size_t i = begin; i < begin + count; ++i) to[i] = fixed(from[i], bits);
  };
  convert(exact, values, 0, layout.tables_size, kActivationBits);
  for (std::size_t side = 0; side < blocks.size(); ++side) {
    const Layout::Half& half = layout.halves[side];
    convert(blocks[side], vectors[side], 0, layout.vectors_size, kActivationBits);
    for (const Layout::Layer& layer : std::span(half.layers).first(layout.shape.layers)) {
      for (const std::size_t factor : {layer.own, layer.beside, layer.along})
        convert(blocks[side], vectors[side], factor, width, 15);
    }
    convert(blocks[side], vectors[side], half.origin, width, weight_bits);
    convert(exact, values, half.out, kOutSize, weight_bits);
  }
  for (const auto& [begin, inputs, outputs, decay] : layout.matrices) {
    for (std::size_t in = 0; in < inputs; ++in) {
      for (std::size_t out = 0; out < outputs; ++out)
        values[begin + (in / 2 * outputs + out) * 2 + in % 2] =
            fixed(exact[begin + in * outputs + out], weight_bits);
    }
  }
}

}  // namespace tablut::table
