#include "models/checkpoint.h"

#include <span>
#include <utility>

#include "core/base/builtin.h"
#include "models/families.h"

namespace tablut {

/// CMake generates it.
std::span<const BuiltinFile> pretrained_files();

namespace {

std::vector<TensorSpec> checked_specs(Architecture& architecture) {
  const Architecture stored = std::exchange(architecture, default_architecture(kFirstFamily));
  Settings settings;
  declare_network(settings, architecture);
  settings.set("family", stored.family.empty() ? kFirstFamily : stored.family);
  for (const auto& [key, size] : stored.sizes) settings.set(key, std::to_string(size));
  return family_named(architecture.family).tensor_specs(architecture);
}

}  // namespace

Checkpoint read_checkpoint(const std::filesystem::path& path, CheckpointPart part) {
  return read_checkpoint({path}, part, checked_specs);
}

std::string nearest_shipped(const Rules& rules) {
  const auto distance = [&](const BuiltinFile& file) {
    return differences(rules, load_rules(std::string(file.name))).size();
  };
  return std::string(std::ranges::min(pretrained_files(), {}, distance).name);
}

std::optional<Checkpoint> shipped_network(std::string_view name) {
  for (const BuiltinFile& file : pretrained_files()) {
    if (file.name == name)
      return read_checkpoint({name, file.text}, CheckpointPart::kNetwork, checked_specs);
  }
  return std::nullopt;
}

}  // namespace tablut
