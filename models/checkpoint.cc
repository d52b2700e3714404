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

const Preset* preset_named(std::string_view name) {
  const auto found = std::ranges::find(presets(), name, &Preset::name);
  return found == presets().end() ? nullptr : &*found;
}

}  // namespace

Checkpoint read_checkpoint(const std::filesystem::path& path, CheckpointPart part) {
  return read_checkpoint({path}, part, checked_specs);
}

std::optional<std::string> shipped_as(std::string_view name) {
  if (std::ranges::count(pretrained_files(), name, &BuiltinFile::name) > 0)
    return std::string(name);
  if (preset_named(name) != nullptr) return kGeneralNetwork;
  return std::nullopt;
}

std::string shipped_for(const Rules& rules) {
  const auto alike = std::ranges::find_if(
      presets(), [&](const Preset& preset) { return preset.rules.plays_like(rules); });
  return alike == presets().end() ? kGeneralNetwork : shipped_as(alike->name).value();
}

std::string trained_for_others(std::string_view network, const Rules& own, const Rules& wanted) {
  return fmt::format("{} was trained for {}, not for {}", network, describe(own), describe(wanted));
}

std::optional<Checkpoint> shipped_network(std::string_view name) {
  const std::optional<std::string> file = shipped_as(name);
  if (!file) return std::nullopt;
  Checkpoint network = read_builtin(pretrained_files(), *file).value();
  const Preset* const preset = preset_named(name);
  network.rules = preset != nullptr ? preset->rules : Rules();
  return network;
}

std::optional<Checkpoint> shipped_guide(const Rules& rules) {
  return read_builtin(guide_files(), describe(rules));
}

}  // namespace tablut
