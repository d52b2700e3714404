#pragma once

#include <string>
#include <vector>

#include "tools/arena/match.h"
#include "tools/arena/statistics.h"
#include "tools/cli/output.h"

namespace tablut {

/// Plays a match under a status line. Ctrl-C ends it early; forfeits are reported as warnings.
MatchSummary watch_match(const Contestant& a, const Contestant& b, std::vector<Game> book,
                         const MatchOptions& options);

Json match_json(const MatchSummary& summary);

/// "62.0% of 100 games (95% interval 53.1% to 70.2%)".
std::string describe_score(const MatchSummary& summary);

}  // namespace tablut
