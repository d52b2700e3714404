#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>

#include "core/variant.h"
#include "models/interface/device.h"
#include "models/store/checkpoint_file.h"

namespace tablut {

struct GuideProgress {
  std::int64_t positions = 0;
  /// The mean of the latest walks' first costs.
  double start_cost = 0;
};

struct GuideTraining {
  /// The network to begin with, unless `out` is a guide whose training is to go on.
  Checkpoint first;
  std::filesystem::path out;
  /// Where walks begin. The game must not be over there.
  Position start;
  std::int64_t positions = 0;  ///< In all, counting those that `out` has had.
  Device device;
  int threads = 1;
  std::uint64_t seed = 0;
  /// Asked a few times a second whether to go on.
  std::function<bool(const GuideProgress&)> watch;
};

/// Trains a network to tell the cost of a proof that White wins, and keeps it at `out` as it goes.
/// Throws InputError if some other file is there.
GuideProgress train_guide(const Variant& variant, const GuideTraining& training);

}  // namespace tablut
