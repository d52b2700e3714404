#pragma once

#include <filesystem>
#include <span>

#include "core/base/json.h"
#include "tools/experiments/observer.h"
#include "tools/experiments/tune/candidates.h"

namespace tablut {

struct TuneOptions {
  std::filesystem::path folder;
  int seeds = 3;
  /// Each network plays at least so many, with one of the two limits for a move.
  int games = 400;
  int visits = 32;
  int movetime_ms = 0;
};

/// Trains each candidate for each seed, and has all the networks play a round robin. Gives the JSON
/// that `docs/rating.md` describes. Throws if it is stopped.
Json tune(std::span<const Candidate> candidates, const TuneOptions& options,
          const Resources& resources, const Warn& warn);

}  // namespace tablut
