#include "models/families.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/wording.h"
#include "models/checked_gpu.h"
#include "models/conv/family.h"
#include "models/learners.h"
#include "models/table/family.h"

namespace tablut {
namespace {

std::vector<std::string_view> family_names() {
  std::vector<std::string_view> names;
  for (const Family& family : families()) names.push_back(family.name);
  return names;
}

}  // namespace

std::span<const Family> families() {
  static const std::array table{conv_family(), table::family()};
  return table;
}

const Family& family_named(std::string_view name) {
  for (const Family& family : families()) {
    if (family.name == lower_case(name)) return family;
  }
  throw InputError("{} is not one of {}", excerpt(name), fmt::join(family_names(), ", "));
}

std::string_view default_family(Device device) { return device.cuda ? "conv" : "table"; }

Architecture default_architecture(std::string_view family) {
  const Family& found = family_named(family);
  Architecture architecture{.family = std::string(found.name), .sizes = {}};
  for (const SizeKey& key : found.sizes) architecture.sizes.emplace(key.name, key.usual);
  return architecture;
}

void declare_network(Settings& settings, Architecture& architecture) {
  const auto choose = [&architecture, chosen = std::make_shared<bool>()](const Family& family) {
    if (family.name != architecture.family) {
      if (*chosen) {
        throw InputError("this is for the {} family, and another key has chosen {}", family.name,
                         architecture.family);
      }
      architecture = default_architecture(family.name);
    }
    *chosen = true;
  };
  settings.text(
      "family", [&architecture] { return architecture.family; },
      [choose](std::string_view name) { choose(family_named(name)); },
      fmt::format("The kind of network: {}. Each has sizes of its own.",
                  fmt::join(family_names(), " or ")));
  for (const Family& family : families()) {
    for (const SizeKey& key : family.sizes) {
      const Settings::Getter get = [&architecture, &key] {
        return std::to_string(architecture.sizes.at(std::string(key.name)));
      };
      const auto set = [choose, &architecture, &family, &key](int size) {
        if (size % key.multiple != 0)
          throw InputError("{} is not a multiple of {}", size, key.multiple);
        choose(family);
        architecture.sizes[std::string(key.name)] = size;
      };
      settings.whole_number(key.name, family.name == architecture.family ? get : nullptr, set,
                            key.range, key.help);
    }
  }
}

std::string describe(const Architecture& architecture) {
  return family_named(architecture.family).describe(architecture);
}

Weights random_weights(const Architecture& architecture, std::uint64_t seed) {
  return {architecture,
          random_tensors(family_named(architecture.family).tensor_specs(architecture), seed)};
}

std::optional<Weights> grown(const Weights& weights, const Architecture& architecture,
                             std::uint64_t seed) {
  const Architecture& own = weights.architecture;
  if (own == architecture) return weights;
  const Family& family = family_named(own.family);
  const auto can_inherit = [&](const SizeKey& key) {
    const std::string name(key.name);
    const int gain = architecture.sizes.at(name) - own.sizes.at(name);
    return gain == 0 || (gain > 0 && key.grows);
  };
  if (own.family != architecture.family || family.inherit == nullptr ||
      !std::ranges::all_of(family.sizes, can_inherit))
    return std::nullopt;
  Weights fresh = random_weights(architecture, seed);
  family.inherit(weights, fresh);
  return fresh;
}

bool searches_on_gpu(const Architecture& architecture, Device device) {
  return device.cuda &&
         (device.backend == Backend::kLibTorch || family_named(architecture.family).has_gpu_kernel);
}

std::unique_ptr<NetworkEvaluator> make_evaluator(const Variant& variant, const Weights& weights,
                                                 Device device) {
  if (device.backend == Backend::kLibTorch) return make_plain_evaluator(variant, weights, device);
  if (searches_on_gpu(weights.architecture, device))
    return CheckedGpu::real().make_evaluator(variant, weights, device);
  return family_named(weights.architecture.family).make_evaluator(variant, weights, device);
}

std::string describe(const Weights& weights) {
  return fmt::format("{}, {} parameters", describe(weights.architecture),
                     with_commas(static_cast<std::int64_t>(weights.parameter_count())));
}

}  // namespace tablut
