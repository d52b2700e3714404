#pragma once

#include <ATen/core/Tensor.h>

#include <cstdint>
#include <vector>

#include "models/torch/flat_batch.h"
#include "models/torch/module.h"

namespace tablut {

/// A batch with its module's input: all of a step's work that a GPU leaves to the CPU.
struct EncodedBatch : FlatBatch {
  EncodedBatch(const Module& module, const TrainingBatch& batch, std::uint64_t seed, Crew& crew);

  std::vector<std::uint16_t> input;
};

/// A batch on the device. The shapes depend on the number of rows alone.
struct Examples {
  Examples(std::int64_t rows, const Module& module, at::Device device);

  /// Does not wait for a GPU.
  void fill(const EncodedBatch& batch) const;

  at::Tensor input;
  at::Tensor policy;  ///< Below zero in the slots that are no legal move.
  at::Tensor values;
  at::Tensor forecasts;
};

}  // namespace tablut
