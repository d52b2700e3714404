#include "training/config/config_sources.h"

#include <algorithm>

#include "core/base/builtin.h"
#include "core/base/toml_entries.h"
#include "core/variant.h"

namespace tablut {
namespace {

/// The family whose name the key begins with, or nothing.
std::string_view family_of(const TomlEntry& entry) {
  for (const Family& family : families()) {
    if (entry.key.starts_with(std::string(family.name) + ".")) return family.name;
  }
  return {};
}

void read_keys(RunConfig& config, const std::string& preset_or_path, std::string_view family) {
  const std::string toml = preset_or_file("training", preset_or_path);
  naming_source(preset_or_path, [&] {
    std::vector<TomlEntry> entries = read_toml_entries(toml);
    std::ranges::stable_partition(entries,
                                  [](const auto& entry) { return family_of(entry).empty(); });
    const Settings settings = settings_of(config);
    for (const TomlEntry& entry : entries) {
      const std::string_view owner = family_of(entry);
      if (!owner.empty() && owner != family) continue;
      entry.naming_line([&] {
        settings.set(entry.key.substr(owner.empty() ? 0 : owner.size() + 1), entry.value());
      });
    }
  });
}

void read_all(RunConfig& config, const ConfigSources& sources, std::string_view family) {
  if (sources.preset_or_path) read_keys(config, *sources.preset_or_path, family);
  const Settings settings = settings_of(config);
  for (const std::string& assignment : sources.assignments) settings.assign(assignment);
}

}  // namespace

std::optional<std::string> ConfigSources::family() const {
  RunConfig config;
  config.network = {};
  read_all(config, *this, "");
  return config.network.family.empty() ? std::nullopt : std::optional(config.network.family);
}

RunConfig ConfigSources::applied_to(RunConfig config) const {
  const std::string chosen = family().value_or(config.network.family);
  // It sets no size, or a run's own architecture would not stand.
  read_keys(config, "cpu", chosen);
  read_all(config, *this, chosen);
  config.rules = Variant(config.rules).rules();
  if (config.mixture.has_others() && !family_named(config.network.family).is_told_the_rules)
    throw InputError("a {} network is not told the rules, so it cannot learn a mixture of them",
                     config.network.family);
  return config;
}

}  // namespace tablut
