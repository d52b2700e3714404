#pragma once

#include <string>

#include "core/base/json.h"
#include "tools/arena/sprt.h"
#include "tools/arena/statistics.h"

namespace tablut {

Json match_json(const MatchSummary& summary);

/// "62.0% of 100 games (95% interval 53.1% to 70.2%)".
std::string describe_score(const MatchSummary& summary);

/// Several lines, each with its end.
std::string summary_text(const MatchSummary& summary);

/// `lower`, `higher` or `undecided`.
std::string verdict_name(const Sprt& sprt);

/// A move list on each line, with the result in a comment.
std::string games_text(std::span<const MatchGame> games);

}  // namespace tablut
