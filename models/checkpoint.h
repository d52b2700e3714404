#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/rules.h"
#include "models/hdf5_file.h"
#include "models/weights.h"

namespace tablut {

inline constexpr FileFormat kCheckpointFormat{.name = "tablut-checkpoint", .version = 1};

/// How far training had come.
struct TrainingProgress {
  std::int64_t steps = 0;
  /// Fresh positions whose share of training is spent.
  double positions_used = 0;
  /// Time in the current stint, which is one decay of the learning rate, and the stint's length.
  double stint_seconds = 0;
  double stint_length = 0;
  double total_seconds = 0;
};

/// AdamW's two moments for each trained tensor. Both are empty before the first step.
struct OptimiserState {
  NamedTensors first_moments;
  NamedTensors second_moments;
};

struct Checkpoint {
  Rules rules;
  Weights weights;
  TrainingProgress progress;
  OptimiserState optimiser;
};

/// Half precision is for the weights of convolutions and dense layers, which are nearly all.
enum class Precision : std::uint8_t { kSingle, kHalf };

/// Refuses weights that are not finite.
void write_checkpoint(const std::filesystem::path& path, const Checkpoint& checkpoint,
                      Precision precision = Precision::kSingle);

enum class CheckpointPart : std::uint8_t { kNetwork, kEverything };

/// Checks every tensor's shape and values. Throws InputError.
Checkpoint read_checkpoint(const std::filesystem::path& path,
                           CheckpointPart part = CheckpointPart::kNetwork);

/// A rules preset's network from `models/pretrained/`, which is compiled in.
std::optional<Checkpoint> shipped_network(std::string_view name);

}  // namespace tablut
