#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "core/mixture.h"
#include "models/store/hdf5_file.h"
#include "models/store/weights.h"

namespace tablut {

inline constexpr FileFormat kCheckpointFormat{.name = "tablut-checkpoint", .version = 3};

/// How far training had come.
struct TrainingProgress {
  std::int64_t steps = 0;
  /// Fresh positions whose share of training is spent.
  double positions_used = 0;
  /// Time in the current stint, which is one decay of the learning rate, and the stint's length.
  double stint_seconds = 0;
  double stint_length = 0;
  double total_seconds = 0;
  /// The steps at which the current stint began. If that is `steps`, the last one is closed.
  std::int64_t stint_start = 0;
  /// The positions that the network had learnt from before its run began.
  double inherited_positions = 0;

  [[nodiscard]] double positions_learnt() const { return inherited_positions + positions_used; }
};

/// The two moments of each trained tensor. Both are empty before the first step.
struct OptimiserState {
  NamedTensors first_moments;
  NamedTensors second_moments;
  /// The weights that training goes on from. Empty unless the network is an average of them.
  NamedTensors
      live_weights{};  // NOLINT(readability-redundant-member-init): so that it may be left out.
};

struct Checkpoint {
  Rules rules;
  Weights weights;
  TrainingProgress progress;
  OptimiserState optimiser;
  /// The config that it was trained with, as TOML; empty if that is not known.
  std::string settings{};  // NOLINT(readability-redundant-member-init): so that it may be left out.
  /// The other rules that it was trained for.
  Mixture mixture{};  // NOLINT(readability-redundant-member-init): the same.

  [[nodiscard]] bool knows(const Rules& wanted) const { return mixture.covers(rules, wanted); }
};

/// Half precision is for sharing.
enum class Precision : std::uint8_t { kSingle, kHalf };

/// It applies to tensors of several dimensions, which are nearly all.
inline bool is_halved(const Tensor& tensor, Precision precision) {
  return precision == Precision::kHalf && tensor.shape.size() > 1;
}

/// Refuses weights that are not finite.
void write_checkpoint(const std::filesystem::path& path, const Checkpoint& checkpoint,
                      Precision precision = Precision::kSingle,
                      Existing existing = Existing::kKeep);

enum class CheckpointPart : std::uint8_t { kNetwork, kEverything };

/// Checks a stored architecture, fills in what it leaves out, and lists its tensors.
using ArchitectureReader = std::function<std::vector<TensorSpec>(Architecture&)>;

/// Checks every tensor's shape and values. Throws InputError.
Checkpoint read_checkpoint(const Hdf5Source& source, CheckpointPart part,
                           const ArchitectureReader& specs_of);

}  // namespace tablut
