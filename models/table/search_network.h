#pragma once

#include <optional>

#include "core/variant.h"
#include "mcts/evaluator.h"
#include "models/table/parameters.h"

namespace tablut::table {

/// A table network as a search uses it: in 16-bit integers if those give its answers, as they do
/// for trained weights, and otherwise in floats, which are slower. The variant must outlive it.
class SearchNetwork {
 public:
  SearchNetwork(const Variant& variant, const Weights& weights);

  [[nodiscard]] bool uses_integers() const { return integers_.has_value(); }

  /// Throws std::runtime_error if even floats overflow.
  void answer(Query& query) const;

 private:
  [[nodiscard]] bool is_in_range() const;

  const Variant& variant_;
  Layout layout_;
  /// Only one of these two is kept.
  Aligned<float> floats_;
  std::optional<Quantised> integers_;
};

}  // namespace tablut::table
