#include "models/conv/shape.h"

#include <fmt/format.h>

#include <cmath>
#include <span>

#include "models/conv/planes.h"

namespace tablut {
namespace {

class SpecList {
 public:
  /// A block's second convolution starts with a small `scale`, so that the block starts near the
  /// identity and depth costs nothing at first.
  void convolution(const std::string& name, std::size_t in, std::size_t out, float scale) {
    specs.push_back({name + ".weight", {out, in, 3, 3}, 0, deviation(9 * in, 1), 1});
    specs.push_back({name + ".norm.weight", {out}, scale, 0});
    specs.push_back({name + ".norm.bias", {out}, 0, 0});
    specs.push_back({name + ".norm.running_mean", {out}, 0, 0});
    specs.push_back({name + ".norm.running_var", {out}, 1, 0});
  }

  void dense(const std::string& name, std::size_t in, std::size_t out, float gain) {
    specs.push_back({name + ".weight", {out, in}, 0, deviation(in, gain), 1});
    specs.push_back({name + ".bias", {out}, 0, 0});
  }

  std::vector<TensorSpec> specs;

 private:
  static float deviation(std::size_t inputs, float gain) {
    return gain / std::sqrt(static_cast<float>(inputs));
  }
};

}  // namespace

std::string block_layer(int block, std::string_view layer) {
  return fmt::format("block{}.{}", block, layer);
}

std::vector<TensorSpec> conv_specs(const Architecture& architecture) {
  const ConvShape shape(architecture);
  const std::size_t channels = shape.channels;
  SpecList list;
  list.convolution("stem", kPlaneCount, channels, 1);
  for (int block = 0; block < shape.blocks; ++block) {
    list.convolution(block_layer(block, "conv1"), channels, channels, 1);
    list.convolution(block_layer(block, "conv2"), channels, channels, 0.3F);
    if (shape.pools(block)) list.dense(block_layer(block, "pool"), 2 * channels, channels, 0.1F);
  }
  list.dense("policy", channels, kPolicyChannels, 0.3F);
  list.dense("forecast", channels, kForecastChannels, 0.1F);
  list.dense("value.squares", channels, kValueChannels, 1);
  list.dense("value.hidden", 3UL * kValueChannels, shape.value_hidden, 1);
  list.dense("value.out", shape.value_hidden, kValueOutputs, 0.1F);
  return list.specs;
}

Weights fold_batch_norm(const Weights& weights) {
  Weights folded{.architecture = weights.architecture, .tensors = {}};
  for (const auto& [name, tensor] : weights.tensors) {
    if (name.find(".norm.") != std::string::npos) continue;
    Tensor& copy = folded.tensors[name] = tensor;
    if (tensor.shape.size() != 4) continue;

    const std::string layer = name.substr(0, name.rfind('.'));
    const auto norm = [&](const char* part) -> const Tensor& {
      return weights.tensors.at(layer + ".norm." + part);
    };
    Tensor& bias = folded.tensors[layer + ".bias"] = norm("bias");
    const std::size_t filter_size = tensor.values.size() / tensor.shape[0];
    for (std::size_t out = 0; out < tensor.shape[0]; ++out) {
      const auto scale = static_cast<float>(
          norm("weight").values[out] / std::sqrt(norm("running_var").values[out] + kNormEpsilon));
      bias.values[out] -= scale * norm("running_mean").values[out];
      for (float& value : std::span(copy.values).subspan(out * filter_size, filter_size)) {
        value *= scale;
      }
    }
  }
  return folded;
}

}  // namespace tablut
