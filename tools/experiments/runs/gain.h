#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "tools/arena/rating_fit.h"

namespace tablut {

/// What training has gained, with its interval, as the terminal and the report both say it.
/// The matches were played at `visits`, and the run has come to `steps`.
std::string describe_gain(std::span<const RatedMatch> matches, int visits, std::int64_t steps);

}  // namespace tablut
