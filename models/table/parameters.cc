#include "models/table/parameters.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "models/interface/outputs.h"

namespace tablut::table {
namespace {

constexpr float kMost = 32'767;

std::int16_t fixed(float value, int bits) {
  const float scaled = std::clamp(value * static_cast<float>(1 << bits), -kMost, kMost);
  return static_cast<std::int16_t>(scaled + std::copysign(0.5F, scaled));
}

/// Brings each channel's three factors within 1, and makes up for it in the matrix after them.
void shrink_factors(const Layout::Layer& layer, std::size_t width, Aligned<float>& values) {
  for (std::size_t channel = 0; channel < width; ++channel) {
    const std::array places{layer.own + channel, layer.beside + channel, layer.along + channel};
    float largest = 1;
    for (const std::size_t place : places) largest = std::max(largest, std::abs(values[place]));
    for (const std::size_t place : places) values[place] /= largest;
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

void transpose_matrices(const Layout& layout, const Aligned<float>& values,
                        Aligned<float>& turned) {
  for (const auto& [begin, inputs, outputs] : layout.matrices) {
    for (std::size_t out = 0; out < outputs; ++out) {
      for (std::size_t in = 0; in < inputs; ++in)
        turned[begin + out * inputs + in] = values[begin + in * outputs + out];
    }
  }
}

Quantised::Quantised(Layout places, Aligned<float> exact)
    : layout(std::move(places)), values(layout.size) {
  const std::size_t width = layout.shape.width;
  const auto layers_of = [&](const Layout::Half& half) {
    return std::span(half.layers).first(layout.shape.layers);
  };
  for (const Layout::Half& half : layout.halves) {
    for (const Layout::Layer& layer : layers_of(half)) shrink_factors(layer, width, exact);
  }

  // More bits than 13 could overflow a sum whose result an activation can hold.
  float largest = kMost / (1 << 13);
  for (const float value : std::span(exact).subspan(layout.halves[0].layers[0].own))
    largest = std::max(largest, std::abs(value));
  weight_bits = std::max(1, std::ilogb(kMost / largest));

  const auto convert = [&](std::size_t begin, std::size_t count, int bits) {
    for (std::size_t i = begin; i < begin + count; ++i) values[i] = fixed(exact[i], bits);
  };
  convert(0, layout.size, kActivationBits);
  for (const Layout::Half& half : layout.halves) {
    for (const Layout::Layer& layer : layers_of(half)) {
      for (const std::size_t factor : {layer.own, layer.beside, layer.along})
        convert(factor, width, 15);
    }
    convert(half.origin, width, weight_bits);
    convert(half.out, std::size_t{kValueOutputs} * kValueHidden, weight_bits);
  }
  for (const auto& [begin, inputs, outputs] : layout.matrices) {
    for (std::size_t i = 0; i < inputs * outputs; ++i) {
      const std::size_t in = i / outputs;
      values[begin + (in / 2 * outputs + i % outputs) * 2 + in % 2] =
          fixed(exact[begin + i], weight_bits);
    }
  }
}

}  // namespace tablut::table
