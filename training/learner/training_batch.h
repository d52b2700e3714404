#pragma once

#include <cstdint>
#include <vector>

#include "models/planes.h"

namespace tablut {

/// Inputs and targets, flat and row by row, ready to be viewed as tensors.
struct TrainingBatch {
  std::vector<Planes> planes;
  /// For each legal move of each row: its place in the flattened policy, and its target share.
  std::vector<std::int64_t> move_slots;
  std::vector<float> move_shares;
  /// [row, kValueOutputs]
  std::vector<float> values;
  /// [row, kSquareCount, kForecastChannels], each 0 or 1.
  std::vector<std::uint8_t> forecasts;
};

}  // namespace tablut
