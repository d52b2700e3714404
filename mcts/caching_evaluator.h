#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/base/large_pages.h"
#include "mcts/evaluator.h"

namespace tablut {

/// Remembers another evaluator's recent answers. It belongs to one thread.
class CachingEvaluator final : public Evaluator {
 public:
  CachingEvaluator(Evaluator& inner, std::size_t slots);

  void evaluate(Batch batch) override;
  std::future<void> submit(Batch batch) override;
  [[nodiscard]] std::size_t good_batch() const override { return inner_.good_batch(); }

  /// Forgets everything, for when the inner evaluator has changed its mind.
  void clear() { ++era_; }

  /// How many queries have been passed on.
  [[nodiscard]] std::int64_t misses() const { return misses_; }

 private:
  struct Entry {
    std::uint64_t key = 0;
    std::uint64_t place = 0;  ///< Of its answer in the ring, with every lap counted.
  };

  /// The queries of a batch that it has no answer to.
  struct Misses {
    std::vector<Query*> queries;
    std::vector<std::uint64_t> keys;
  };

  void recall(Batch batch, Misses& misses);
  void remember(const Misses& misses);
  bool recall(std::uint64_t key, Query& query) const;
  void remember(std::uint64_t key, const Query& query);
  [[nodiscard]] std::size_t slot_of(std::uint64_t key) const { return key & (entries_.size() - 1); }

  Evaluator& inner_;
  std::vector<Entry> entries_;
  std::size_t lap_;
  /// The newest answers, end to end: writing them in order spares the processor's caches.
  RawArray<float> ring_;
  std::uint64_t written_ = 0;
  std::uint64_t era_ = 0;
  std::int64_t misses_ = 0;
  Misses scratch_;
};

}  // namespace tablut
