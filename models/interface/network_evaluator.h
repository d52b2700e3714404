#pragma once

#include "mcts/evaluator.h"
#include "models/store/weights.h"

namespace tablut {

/// An evaluator with a network behind it. Its variant must outlive it.
class NetworkEvaluator : public Evaluator {
 public:
  /// Takes new weights of the same architecture. Other threads may go on evaluating meanwhile.
  virtual void load(const Weights& weights) = 0;
};

}  // namespace tablut
