#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "tools/arena/estimate.h"
#include "tools/experiments/tune/candidates.h"
#include "tools/experiments/tune/pool.h"
#include "training/onlooker.h"

namespace tablut {

struct TrialOptions {
  std::filesystem::path folder;
  int seeds = 3;
  /// Rating games for each network.
  int games = 400;
  /// Gives the limit for a move in those games.
  PlayerSpec player;
  Device device;
  int threads = 1;
  Warn warn = ignore_warning;
};

/// A candidate's networks, the means of what they took, and their gain.
struct TrialResult {
  std::vector<std::string> runs;
  double positions = 0;
  double seconds = 0;
  Contrast gain;
};

/// Trains whatever the folder lacks, and rates all the networks in one pool. Throws if it is
/// stopped.
std::vector<TrialResult> run_trial(std::span<const Candidate> candidates,
                                   const TrialOptions& options, Onlooker& onlooker);

}  // namespace tablut
