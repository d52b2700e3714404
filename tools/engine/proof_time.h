#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "core/game.h"
#include "mcts/solver/zones/guide.h"

namespace tablut {

/// How long a proof of White's win would take on one thread of this machine.
struct ProofTime {
  /// The mean of the samples that reached a proof. Nothing if most did not.
  std::optional<double> seconds;
  /// A few rare lines may hold most of the work, so the mean is more often low than high.
  std::optional<double> median_seconds;
  int samples = 0;
  int failures = 0;  ///< Those of the samples that reached no proof.
};

/// Takes samples on so many threads, until `keep_going` says no.
ProofTime estimate_proof_time(const Game& game, const Guide& guide, int threads, std::uint64_t seed,
                              const std::function<bool()>& keep_going);

}  // namespace tablut
