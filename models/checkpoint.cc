#include "models/checkpoint.h"

#include <fmt/format.h>

#include <span>
#include <utility>

#include "core/base/builtin.h"
#include "models/families.h"

namespace tablut {

// CMake generates them.
std::span<const BuiltinFile> pretrained_files();
std::span<const BuiltinFile> guide_files();

namespace {

std::vector<TensorSpec> checked_specs(Architecture& architecture) {
  const Architecture stored = std::exchange(architecture, default_architecture(kFirstFamily));
  Settings settings;
  declare_network(settings, architecture);
  settings.set("family", stored.family.empty() ? kFirstFamily : stored.family);
  for (const auto& [key, size] : stored.sizes) settings.set(key, std::to_string(size));
  return family_named(architecture.family).tensor_specs(architecture);
}

std::optional<Checkpoint> read_builtin(std::span<const BuiltinFile> files, std::string_view name) {
  const auto file = std::ranges::find(files, name, &BuiltinFile::name);
  if (file == files.end()) return std::nullopt;
  return read_checkpoint({name, file->text}, CheckpointPart::kNetwork, checked_specs);
}

}  // namespace

Checkpoint read_checkpoint(const std::filesystem::path& path, CheckpointPart part) {
  return read_checkpoint({path}, part, checked_specs);
}

std::string shipped_for(const Rules& rules) {
  const auto alike = std::ranges::find_if(
      presets(), [&](const Preset& preset) { return preset.rules.plays_like(rules); });
  return alike == presets().end() ? kGeneralNetwork : alike->name;
}

std::string trained_for_others(std::string_view network, const Rules& own, const Rules& wanted) {
  return fmt::format("{} was trained for {}, not for {}", network, describe(own), describe(wanted));
}

std::optional<Checkpoint> shipped_network(std::string_view name) {
  return read_builtin(pretrained_files(), name);
}

std::optional<Checkpoint> shipped_guide(const Rules& rules) {
  return read_builtin(guide_files(), describe(rules));
}

}  // namespace tablut
