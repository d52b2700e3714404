#include "models/store/checkpoint_file.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/base/error.h"
#include "core/base/number.h"
#include "core/base/toml_entries.h"
#include "core/variant.h"
#include "core/version.h"
#include "models/store/half.h"

namespace tablut {
namespace {

constexpr const char* kWeights = "weights/";
constexpr const char* kFirstMoments = "optimiser/first_moments/";
constexpr const char* kSecondMoments = "optimiser/second_moments/";
constexpr const char* kLiveWeights = "optimiser/weights/";

void check_finite(const std::string& path, const std::vector<float>& values) {
  if (std::ranges::count_if(values, [](float value) { return !std::isfinite(value); }) > 0) {
    throw InputError("'{}' holds values that are not finite", path);
  }
}

void write_tensors(Hdf5Writer& file, const std::string& group, const NamedTensors& tensors,
                   Precision precision = Precision::kSingle) {
  for (const auto& [name, tensor] : tensors) {
    if (is_halved(tensor, precision)) {
      file.dataset(group + name, halved(tensor.values, group + name), tensor.shape);
    } else {
      check_finite(group + name, tensor.values);
      // Trained floats hardly compress, and trying would take most of a checkpoint's time.
      file.dataset(group + name, tensor.values, tensor.shape, Packing::kPlain);
    }
  }
}

NamedTensors read_tensors(const Hdf5Reader& file, const std::string& group,
                          const std::vector<TensorSpec>& specs) {
  NamedTensors tensors;
  for (const TensorSpec& spec : specs) {
    if (spec.is_later && !file.has(group + spec.name)) {
      tensors.emplace(spec.name, spec.zeros());
      continue;
    }
    Tensor tensor{.shape = spec.shape,
                  .values = file.dataset<float>(group + spec.name, spec.shape)};
    check_finite(group + spec.name, tensor.values);
    tensors.emplace(spec.name, std::move(tensor));
  }
  return tensors;
}

double read_amount(const Hdf5Reader& file, const std::string& name) {
  const auto amount = file.attribute<double>(name);
  if (!std::isfinite(amount) || amount < 0) throw InputError("'{}' is {}", name, amount);
  return amount;
}

TrainingProgress read_progress(const Hdf5Reader& file) {
  TrainingProgress progress{
      .steps = file.count("steps", std::numeric_limits<std::int64_t>::max() / 2),
      .positions_used = read_amount(file, "positions_used"),
      .stint_seconds = read_amount(file, "stint_seconds"),
      .stint_length = read_amount(file, "stint_length"),
      .total_seconds = read_amount(file, "total_seconds")};
  if (file.has_attribute("stint_start")) {
    progress.stint_start = file.count("stint_start", progress.steps);
    progress.inherited_positions = read_amount(file, "inherited_positions");
  } else if (progress.stint_seconds >= progress.stint_length) {
    progress.stint_start = progress.steps;
  }
  return progress;
}

Architecture read_architecture(const Hdf5Reader& file) {
  Architecture architecture{.family = file.later_text("family"), .sizes = {}};
  for (const TomlEntry& entry : read_toml_entries(file.attribute<std::string>("architecture")))
    architecture.sizes[entry.key] = parse_number(entry.value(), 0, std::numeric_limits<int>::max());
  return architecture;
}

}  // namespace

Checkpoint read_checkpoint(const Hdf5Source& source, CheckpointPart part,
                           const ArchitectureReader& specs_of) {
  Checkpoint checkpoint;
  read_hdf5(source, kCheckpointFormat, [&](const Hdf5Reader& file) {
    checkpoint.rules = Variant(from_toml<Rules>(file.attribute<std::string>("rules"))).rules();
    checkpoint.progress = read_progress(file);
    checkpoint.settings = file.later_text("settings");
    checkpoint.mixture = from_toml<Mixture>(file.later_text("mixture"));
    Architecture architecture = read_architecture(file);
    std::vector<TensorSpec> specs = specs_of(architecture);
    checkpoint.weights = {.architecture = architecture,
                          .tensors = read_tensors(file, kWeights, specs)};
    if (part == CheckpointPart::kEverything && file.has("optimiser")) {
      OptimiserState& state = checkpoint.optimiser;
      if (file.has("optimiser/weights"))
        state.live_weights = read_tensors(file, kLiveWeights, specs);
      std::erase_if(specs, [](const TensorSpec& spec) { return !is_trained(spec.name); });
      state.first_moments = read_tensors(file, kFirstMoments, specs);
      state.second_moments = read_tensors(file, kSecondMoments, specs);
    }
  });
  return checkpoint;
}

void write_checkpoint(const std::filesystem::path& path, const Checkpoint& checkpoint,
                      Precision precision, Existing existing) {
  const auto write = [&](Hdf5Writer& file) {
    const TrainingProgress& progress = checkpoint.progress;
    file.attribute("rules", to_toml(checkpoint.rules));
    file.attribute("mixture", to_toml(checkpoint.mixture));
    std::string sizes;
    for (const auto& [key, size] : checkpoint.weights.architecture.sizes)
      sizes += fmt::format("{} = {}\n", key, size);
    file.attribute("family", checkpoint.weights.architecture.family);
    file.attribute("architecture", sizes);
    file.attribute("program_version", std::string(kVersion));
    file.attribute("settings", checkpoint.settings);
    file.attribute("steps", progress.steps);
    file.attribute("positions_used", progress.positions_used);
    file.attribute("stint_seconds", progress.stint_seconds);
    file.attribute("stint_length", progress.stint_length);
    file.attribute("total_seconds", progress.total_seconds);
    file.attribute("stint_start", progress.stint_start);
    file.attribute("inherited_positions", progress.inherited_positions);
    write_tensors(file, kWeights, checkpoint.weights.tensors, precision);
    write_tensors(file, kFirstMoments, checkpoint.optimiser.first_moments);
    write_tensors(file, kSecondMoments, checkpoint.optimiser.second_moments);
    write_tensors(file, kLiveWeights, checkpoint.optimiser.live_weights);
  };
  write_hdf5(path, kCheckpointFormat, write, existing);
}

}  // namespace tablut
