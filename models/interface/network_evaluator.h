#pragma once

#include <algorithm>
#include <cmath>

#include "mcts/evaluator.h"
#include "models/interface/outputs.h"
#include "models/store/weights.h"

namespace tablut {

/// An evaluator with a network behind it. Its variant must outlive it.
class NetworkEvaluator : public Evaluator {
 public:
  /// Takes new weights of the same architecture. Other threads may go on evaluating meanwhile.
  virtual void load(const Weights& weights) = 0;
};

/// Answers a query's chances and plies left from a value head's outputs.
inline void read_values(const float* outputs, Query& query) {
  query.chances = Chances::from_logits(outputs);
  constexpr float kFurthest = 3;
  query.plies_left = kTypicalPliesLeft * std::exp(std::min(kFurthest, outputs[3]));
}

}  // namespace tablut
