#pragma once

#include <optional>
#include <vector>

#include "core/variant.h"
#include "mcts/evaluator.h"
#include "models/table/parameters.h"

namespace tablut::table {

/// A table network as a search uses it: in 16-bit integers if those give its answers, as they do
/// for trained weights, and otherwise in floats, which are slower. If the processor is quicker with
/// bytes, and they too give its answers, the layers multiply in those. The variant must outlive it.
class SearchNetwork {
 public:
  SearchNetwork(const Variant& variant, const Weights& weights);

  [[nodiscard]] bool uses_integers() const { return integers_.has_value(); }
  [[nodiscard]] bool uses_bytes() const { return integers_ && !integers_->byte_layers.empty(); }

  /// Throws std::runtime_error if even floats overflow.
  void answer(Query& query) const;

 private:
  [[nodiscard]] bool is_in_range() const;
  /// From games that it plays loosely, without searching.
  [[nodiscard]] std::vector<Query> played_queries() const;
  void add_byte_layers();

  const Variant& variant_;
  Traits traits_;
  Layout layout_;
  /// Only one of these two is kept.
  Aligned<float> floats_;
  std::optional<Quantised> integers_;
};

}  // namespace tablut::table
