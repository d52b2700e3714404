#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "tools/arena/statistics.h"
#include "training/learner/trainer.h"

namespace tablut {

/// A stint's last network against the one that it began with.
struct GateMatch {
  std::int64_t steps = 0;
  std::int64_t incumbent = 0;
  MatchSummary summary;

  [[nodiscard]] bool passed() const { return summary.score >= 0.5; }
};

/// Closes a stint that is over. If it went on from a trained network, the two play a match, and
/// the run goes back to the earlier one unless the new one holds its own. A match that is stopped
/// leaves the stint open. Gives nothing if no match was played out.
std::optional<GateMatch> gate_stint(const RunDirectory& directory, const RunConfig& config,
                                    Trainer& trainer, Device device, int threads,
                                    const std::function<bool()>& keep_going);

/// The result, and which network the run now has.
std::string describe(const GateMatch& match);

}  // namespace tablut
