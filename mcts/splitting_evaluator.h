#pragma once

#include "core/base/crew.h"
#include "mcts/evaluator.h"

namespace tablut {

/// Shares each batch among threads, for work that has only one of its own. It belongs to that one.
class SplittingEvaluator final : public Evaluator {
 public:
  /// `threads` counts the caller's.
  SplittingEvaluator(Evaluator& inner, int threads) : inner_(inner), crew_(threads) {}

  void evaluate(Batch batch) override {
    crew_.run([&](std::size_t member) {
      const std::size_t first = batch.size() * member / crew_.size();
      const std::size_t end = batch.size() * (member + 1) / crew_.size();
      if (end > first) inner_.evaluate(batch.subspan(first, end - first));
    });
  }

 private:
  Evaluator& inner_;
  Crew crew_;
};

}  // namespace tablut
