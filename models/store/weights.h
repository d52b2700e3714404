#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace tablut {

/// A family of network, and the sizes that it asks for.
struct Architecture {
  std::string family;
  std::map<std::string, int, std::less<>> sizes;

  bool operator==(const Architecture&) const = default;
};

/// `key=value` for the family, or if that is the same, for each size that is unlike `base`'s.
std::vector<std::string> differences(const Architecture& architecture, const Architecture& base);

/// Row-major.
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

/// A family's list of these is what making, loading, checking and training go by.
struct TensorSpec {
  std::string name;
  std::vector<std::size_t> shape;
  float mean = 0;  ///< Of a new network's values.
  float deviation = 0;
  float decay = 0;        ///< Its share of the weight decay.
  bool by_muon = false;   ///< Its last two indices make matrices, which Muon trains.
  bool is_later = false;  ///< Files of earlier versions lack it, and it is then all zeros.

  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] Tensor zeros() const { return {shape, std::vector<float>(size())}; }
};

/// False for running statistics, which no gradient touches.
bool is_trained(std::string_view tensor_name);

NamedTensors random_tensors(const std::vector<TensorSpec>& specs, std::uint64_t seed);

}  // namespace tablut
