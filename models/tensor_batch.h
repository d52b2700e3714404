#pragma once

#include <ATen/core/Tensor.h>

#include "core/variant.h"
#include "mcts/evaluator.h"
#include "models/network.h"

namespace tablut {

/// Queries as host tensors. Only their moves' logits come back, not the whole policy.
struct TensorBatch {
  /// `pinned` memory can be copied to a GPU without waiting.
  TensorBatch(const Variant& variant, Batch batch, bool pinned);

  /// The queries' values, then the logits that `slots` names, as one row of floats.
  /// The output may have spare rows after the queries'.
  [[nodiscard]] at::Tensor select_answers(const Network::Output& output) const;

  at::Tensor planes;  ///< [batch, kSquareCount]
  at::Tensor slots;   ///< For each move of each query, its place in the flattened policy.
};

/// Hands out what select_answers gave, once it is on the host.
void deliver_answers(const at::Tensor& answers, Batch batch);

}  // namespace tablut
