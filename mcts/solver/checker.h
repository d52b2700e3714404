#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "mcts/solver/certificate.h"

namespace tablut {

struct CheckResult {
  /// Nothing if the proof holds. Otherwise a line on which it fails, and how.
  std::optional<std::string> fault;
  /// The turns of either side that were looked at. A zone counts as one.
  std::int64_t positions = 0;
  /// Some line owes its end to a repetition or a limit, so the proof needs its history.
  bool by_history = false;
};

/// Plays the steps against every legal reply, or checks each zone. It trusts Game's legal moves and
/// outcomes, and nothing of the solver. Throws InputError if the rules, the start or the history
/// are impossible.
CheckResult check(const Certificate& certificate);

}  // namespace tablut
