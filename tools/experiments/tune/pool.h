#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "tools/arena/statistics.h"

namespace tablut {

/// Has every two players meet, so that each plays at least `options.games` games, and returns each
/// one's Elo over the first. `keep_going` is told the share that is done; nothing if it says no.
std::optional<std::vector<double>> rate_pool(std::span<const Contestant> players,
                                             const Variant& variant, const MatchOptions& options,
                                             const std::function<bool(double)>& keep_going);

}  // namespace tablut
