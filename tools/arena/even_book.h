#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "core/game.h"
#include "mcts/evaluator.h"

namespace tablut {

struct BookOptions {
  int count = 200;
  int plies = 12;
  int visits = 200;
  /// How far from one half White's expected score may be.
  double margin = 0.1;
  std::uint64_t seed = 1;
};

/// Openings that the evaluator and a search with it both find about even. No two reach the same
/// position, even under a symmetry. `watch` is called often with the number found, and can stop the
/// hunt. It also stops, with fewer than were asked for, once many tries in a row have found none.
std::vector<Game> find_even_openings(const Variant& variant,
                                     const std::shared_ptr<Evaluator>& evaluator,
                                     const BookOptions& options,
                                     const std::function<bool(int)>& watch);

}  // namespace tablut
