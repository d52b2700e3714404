#include "models/store/weights.h"

#include <fmt/format.h>

#include <functional>
#include <numeric>

#include "core/base/random.h"

namespace tablut {

std::vector<std::string> differences(const Architecture& architecture, const Architecture& base) {
  if (architecture.family != base.family) return {"family=" + architecture.family};
  std::vector<std::string> changes;
  for (const auto& [key, size] : architecture.sizes) {
    if (size != base.sizes.at(key)) changes.push_back(fmt::format("{}={}", key, size));
  }
  return changes;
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

NamedTensors random_tensors(const std::vector<TensorSpec>& specs, std::uint64_t seed) {
  Random random(seed);
  std::normal_distribution<float> normal;
  NamedTensors tensors;
  for (const TensorSpec& spec : specs) {
    Tensor tensor = spec.zeros();
    for (float& value : tensor.values) value = spec.mean + spec.deviation * normal(random);
    tensors.emplace(spec.name, std::move(tensor));
  }
  return tensors;
}

}  // namespace tablut
