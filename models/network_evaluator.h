#pragma once

#include <memory>

#include "core/variant.h"
#include "mcts/evaluator.h"
#include "models/device.h"
#include "models/weights.h"

namespace tablut {

/// An evaluator with a network behind it. Its variant must outlive it.
class NetworkEvaluator : public Evaluator {
 public:
  /// Takes new weights of the same architecture. Other threads may go on evaluating meanwhile.
  virtual void load(const Weights& weights) = 0;
};

/// The fast path for the device. On a CPU, each batch is split over `threads`.
std::unique_ptr<NetworkEvaluator> make_evaluator(const Variant& variant, const Weights& weights,
                                                 Device device, int threads = 1);

}  // namespace tablut
