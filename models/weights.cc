#include "models/weights.h"

#include <cmath>
#include <functional>
#include <numeric>
#include <span>

#include "core/error.h"
#include "core/random.h"
#include "models/planes.h"
#include "models/policy_map.h"

namespace tablut {
namespace {

class SpecList {
 public:
  /// A block's second convolution starts with a small `scale`, so that the block starts near the
  /// identity and depth costs nothing at first.
  void convolution(const std::string& name, std::size_t in, std::size_t out, float scale) {
    specs.push_back({name + ".weight", {out, in, 3, 3}, 0, deviation(9 * in, 1)});
    specs.push_back({name + ".norm.weight", {out}, scale, 0});
    specs.push_back({name + ".norm.bias", {out}, 0, 0});
    specs.push_back({name + ".norm.running_mean", {out}, 0, 0});
    specs.push_back({name + ".norm.running_var", {out}, 1, 0});
  }

  void dense(const std::string& name, std::size_t in, std::size_t out, float gain) {
    specs.push_back({name + ".weight", {out, in}, 0, deviation(in, gain)});
    specs.push_back({name + ".bias", {out}, 0, 0});
  }

  std::vector<TensorSpec> specs;

 private:
  static float deviation(std::size_t inputs, float gain) {
    return gain / std::sqrt(static_cast<float>(inputs));
  }
};

}  // namespace

void Architecture::declare(Settings& settings) {
  settings.number("blocks", blocks, {1, 40}, "Residual blocks, of two convolutions each.");
  settings.number("channels", channels, {16, 384}, "The trunk's width, a multiple of 16.");
  settings.number("value_hidden", value_hidden, {8, 1024}, "The value head's hidden units.");
}

void Architecture::check() const {
  if (channels % 16 != 0)
    throw InputError("network.channels: {} is not a multiple of 16", channels);
}

std::size_t TensorSpec::size() const {
  return std::accumulate(shape.begin(), shape.end(), std::size_t{1}, std::multiplies());
}

std::size_t Weights::parameter_count() const {
  std::size_t count = 0;
  for (const auto& [name, tensor] : tensors) count += is_trained(name) ? tensor.values.size() : 0;
  return count;
}

bool is_trained(std::string_view tensor_name) {
  return tensor_name.find(".running_") == std::string_view::npos;
}

std::string block_layer(int block, std::string_view layer) {
  return fmt::format("block{}.{}", block, layer);
}

std::vector<TensorSpec> tensor_specs(const Architecture& architecture) {
  const std::size_t channels = architecture.channels;
  SpecList list;
  list.convolution("stem", kPlaneCount, channels, 1);
  for (int block = 0; block < architecture.blocks; ++block) {
    list.convolution(block_layer(block, "conv1"), channels, channels, 1);
    list.convolution(block_layer(block, "conv2"), channels, channels, 0.3F);
    if (architecture.pools(block))
      list.dense(block_layer(block, "pool"), 2 * channels, channels, 0.1F);
  }
  list.dense("policy", channels, kPolicyChannels, 0.3F);
  list.dense("forecast", channels, kForecastChannels, 0.1F);
  list.dense("value.squares", channels, kValueChannels, 1);
  list.dense("value.hidden", 3UL * kValueChannels, architecture.value_hidden, 1);
  list.dense("value.out", architecture.value_hidden, kValueOutputs, 0.1F);
  return list.specs;
}

Weights random_weights(const Architecture& architecture, std::uint64_t seed) {
  Random random(seed);
  std::normal_distribution<float> normal;
  Weights weights{.architecture = architecture, .tensors = {}};
  for (const TensorSpec& spec : tensor_specs(architecture)) {
    Tensor tensor{.shape = spec.shape, .values = std::vector<float>(spec.size())};
    for (float& value : tensor.values) value = spec.mean + spec.deviation * normal(random);
    weights.tensors.emplace(spec.name, std::move(tensor));
  }
  return weights;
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
