#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "core/base/random.h"
#include "core/game.h"
#include "mcts/solver/zones/guide.h"

namespace tablut {

/// One sample of the work, in the budget's nodes, that a proof of White's win needs (Knuth 1975,
/// "Estimating the efficiency of backtrack programs"). The mean of many is the estimate.
///
/// It follows one line, on which White plays what a short search favours, and a drawn reply stands
/// for all of Black's. It ends where such a search finds a proof. Few lines meet the hardest
/// replies, which take most of the work, so the mean of a few samples tends to be low.
///
/// Nothing if the line leads to no proof, or the rules allow no zones. `spent` is added to. Throws
/// Budget::Spent once `keep_going` says no.
std::optional<double> sample_work(Game game, const Guide& guide, Random& random,
                                  const std::function<bool()>& keep_going, std::int64_t& spent);

}  // namespace tablut
