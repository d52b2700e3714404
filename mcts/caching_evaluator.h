#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "mcts/evaluator.h"

namespace tablut {

/// Remembers another evaluator's recent answers. It belongs to one thread.
class CachingEvaluator final : public Evaluator {
 public:
  CachingEvaluator(Evaluator& inner, std::size_t slots) : inner_(inner), entries_(slots) {}

  void evaluate(Batch batch) override { submit(batch).get(); }
  std::future<void> submit(Batch batch) override;

  /// Forgets everything, for when the inner evaluator has changed its mind.
  void clear() { ++era_; }

  /// How many queries have been passed on.
  [[nodiscard]] std::int64_t misses() const { return misses_; }

 private:
  struct Entry {
    std::uint64_t key = 0;
    Chances chances;
    std::vector<float> logits;
  };

  Evaluator& inner_;
  std::vector<Entry> entries_;
  std::uint64_t era_ = 0;
  std::int64_t misses_ = 0;
};

}  // namespace tablut
