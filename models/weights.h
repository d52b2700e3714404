#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/settings.h"

namespace tablut {

struct Architecture {
  int blocks = 3;
  int channels = 32;
  int value_hidden = 64;

  void declare(Settings& settings);
  /// Throws InputError for what the ranges of single keys cannot catch.
  void check() const;
  bool operator==(const Architecture&) const = default;

  /// Every second block, counted back from the last, also sees the whole board by pooling.
  [[nodiscard]] bool pools(int block) const { return (blocks - block) % 2 == 1; }
};

/// The width of the per-square features that the value head pools.
inline constexpr int kValueChannels = 32;
/// The value head's outputs: logits for White, draw and Black, then the length still to play.
inline constexpr int kValueOutputs = 4;
/// Auxiliary outputs for each square: the king ends here; Black will stand here; White will.
inline constexpr int kForecastChannels = 3;
inline constexpr double kNormEpsilon = 1e-5;

/// Row-major, in PyTorch's layouts: [out, in, 3, 3] for a convolution, [out, in] for a dense layer.
struct Tensor {
  std::vector<std::size_t> shape;
  std::vector<float> values;

  bool operator==(const Tensor&) const = default;
};

using NamedTensors = std::map<std::string, Tensor>;

/// A network's numbers, with no library behind them.
struct Weights {
  Architecture architecture;
  NamedTensors tensors;

  [[nodiscard]] std::size_t parameter_count() const;
};

struct TensorSpec {
  std::string name;
  std::vector<std::size_t> shape;
  float mean;  ///< Of a new network's values.
  float deviation;

  [[nodiscard]] std::size_t size() const;
};

/// Every tensor of an architecture: the one list that making, loading and checking go by.
std::vector<TensorSpec> tensor_specs(const Architecture& architecture);

/// False for batch norm's running statistics, which no gradient touches.
bool is_trained(std::string_view tensor_name);

/// `block2.conv1`, for instance.
std::string block_layer(int block, std::string_view layer);

Weights random_weights(const Architecture& architecture, std::uint64_t seed);

/// The same function for inference: each convolution gets a bias, and loses its batch norm.
Weights fold_batch_norm(const Weights& weights);

}  // namespace tablut
