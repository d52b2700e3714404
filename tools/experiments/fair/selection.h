#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "tools/experiments/fair/standing.h"

// Chooses the fairest of many candidates, knowing nothing of them but their games.
namespace tablut {

/// Where the candidates, known by their numbers, are trained and played.
class TestingGround {
 public:
  virtual ~TestingGround() = default;

  /// Rounds count from 0, and each is more thorough. The candidate has been through those before.
  virtual Standing screen(std::size_t candidate, int round) = 0;
  /// A standing for each, from networks and games that had no part in the screening.
  virtual std::vector<Standing> measure_afresh(std::span<const std::size_t> candidates) = 0;
};

struct Placing {
  std::size_t candidate;
  Standing standing;
};

/// Each list is by merit, the best first.
struct Selection {
  std::vector<std::vector<Placing>> rounds;
  /// The finalists, and for comparison candidate 0. Only these standings are free of the luck by
  /// which they were chosen.
  std::vector<Placing> finals;
};

/// The most candidates that each round can have. There is no round if all can be finalists.
std::vector<std::size_t> round_sizes(std::size_t candidates, std::size_t finalists);

/// Successive halving (Karnin et al. 2013), by thirds. Those that are clearly behind go out sooner.
Selection select_fairest(std::size_t candidates, std::size_t finalists, TestingGround& ground);

}  // namespace tablut
