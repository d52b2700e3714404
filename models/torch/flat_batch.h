#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/base/crew.h"
#include "models/interface/training_batch.h"

namespace tablut {

/// A batch's targets, flat and row by row, ready to be viewed as tensors.
struct FlatBatch {
  /// The fewest that are worth a thread.
  static constexpr std::size_t kLeastRows = 256;

  /// Shows each example under a symmetry, which the seed decides. Its policy's moves must be legal.
  FlatBatch(const TrainingBatch& batch, std::uint64_t seed, Crew& crew);

  std::vector<Situation> situations;
  /// For each legal move of each row: its place in the flattened policy, and its target share.
  std::vector<std::int64_t> move_slots;
  std::vector<float> move_shares;
  /// [row, kValueOutputs]
  std::vector<float> values;
  /// [row, kSquareCount, kForecastChannels], each 0 or 1.
  std::vector<std::uint8_t> forecasts;

 private:
  /// All of it but the policy.
  void write_row(std::size_t row, const Example& example, int symmetry);
};

}  // namespace tablut
