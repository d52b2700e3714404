#include "models/exchange/parts.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/base/number.h"
#include "core/version.h"
#include "models/families.h"

namespace tablut {
namespace {

constexpr std::int64_t kMetadataVersion = 2;

}  // namespace

Metadata metadata_of(const Checkpoint& network) {
  const Architecture& architecture = network.weights.architecture;
  std::string sizes;
  for (const auto& [key, size] : architecture.sizes) sizes += fmt::format("{} = {}\n", key, size);
  return {{"format_version", std::to_string(kMetadataVersion)},
          {"program_version", std::string(kVersion)},
          {"rules", to_toml(network.rules)},
          {"mixture", to_toml(network.mixture)},
          {"family", architecture.family},
          {"architecture", sizes},
          {"steps", std::to_string(network.progress.steps)},
          {"positions", std::to_string(std::llround(network.progress.positions_learnt()))},
          {"total_seconds", fmt::to_string(network.progress.total_seconds)}};
}

Checkpoint described_by(const Metadata& metadata) {
  const auto read = [&](const std::string& key, const auto& parse) {
    const auto entry = metadata.find(key);
    if (entry == metadata.end()) {
      throw InputError("its metadata has no '{}': save it with that of an exported network", key);
    }
    return naming_source(key, [&] { return parse(entry->second); });
  };
  const auto count = [](const std::string& text) {
    return parse_number<std::int64_t>(text, 0, std::numeric_limits<std::int64_t>::max() / 2);
  };

  Checkpoint network;
  Architecture& architecture = network.weights.architecture;
  architecture = read("family", default_architecture);
  if (const std::int64_t version = read("format_version", count); version > kMetadataVersion)
    throw InputError("its format version is {}, which needs a later release of tablut", version);
  read("architecture", [&](const std::string& toml) {
    Settings settings;
    declare_network(settings, architecture);
    settings.set("family", std::string(architecture.family));
    settings.read_toml(toml);
  });
  network.rules = read(
      "rules", [](const std::string& toml) { return Variant(from_toml<Rules>(toml)).rules(); });
  if (metadata.contains("mixture")) network.mixture = read("mixture", from_toml<Mixture>);
  network.progress.steps = read("steps", count);
  if (metadata.contains("positions"))
    network.progress.inherited_positions = static_cast<double>(read("positions", count));
  network.progress.total_seconds =
      read("total_seconds", [](const std::string& text) { return parse_number(text, 0.0, 1e12); });
  return network;
}

std::vector<TensorSpec> specs_of(const Architecture& architecture) {
  return family_named(architecture.family).tensor_specs(architecture);
}

void check_tensor(const std::vector<TensorSpec>& specs, const std::string& name,
                  const Shape& shape) {
  const auto spec = std::ranges::find(specs, name, &TensorSpec::name);
  if (spec == specs.end()) {
    std::vector<std::string> names(specs.size());
    std::ranges::transform(specs, names.begin(), &TensorSpec::name);
    throw InputError("this network has no tensor {}{}", excerpt(name), suggestion(name, names));
  }
  if (shape != spec->shape) {
    throw InputError("'{}' has the shape {}, not [{}]", name,
                     shape.size() > 8 ? "of many dimensions" : fmt::format("{}", shape),
                     fmt::join(spec->shape, ", "));
  }
}

void complete_weights(Weights& weights) {
  const std::vector<TensorSpec> specs = specs_of(weights.architecture);
  for (const auto& [name, tensor] : weights.tensors) {
    check_tensor(specs, name, tensor.shape);
    if (!std::ranges::all_of(tensor.values, [](float value) { return std::isfinite(value); }))
      throw InputError("'{}' holds values that are not finite", name);
  }
  for (const TensorSpec& spec : specs) {
    if (weights.tensors.contains(spec.name)) continue;
    if (!spec.is_later) throw InputError("the tensor '{}' is missing", spec.name);
    weights.tensors[spec.name] = spec.zeros();
  }
}

}  // namespace tablut
