#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "tools/experiments/fair/merit.h"

// Chooses the fairest of many candidates, knowing nothing of them but their games.
namespace tablut {

/// Trains and plays a candidate, known by its number. Rounds count from 0, and each is more
/// thorough. The candidate has been through those before.
using Screen = std::function<Merit(std::size_t candidate, int round)>;
/// Gives each one's merit, from networks and games that had no part in the screening.
using MeasureAfresh = std::function<std::vector<Merit>(std::span<const std::size_t> candidates)>;

struct Placing {
  std::size_t candidate;
  Merit merit;
};

/// Each list is by merit, the best first.
struct Selection {
  std::vector<std::vector<Placing>> rounds;
  /// The finalists, and for comparison candidate 0. Only these merits are free of the luck by
  /// which they were chosen.
  std::vector<Placing> finals;
};

/// The most candidates that each round can have. There is no round if all can be finalists.
std::vector<std::size_t> round_sizes(std::size_t candidates, std::size_t finalists);

/// Successive halving (Karnin et al. 2013), by thirds. Those that are clearly behind go out sooner.
Selection select_fairest(std::size_t candidates, std::size_t finalists, const Screen& screen,
                         const MeasureAfresh& measure_afresh);

}  // namespace tablut
