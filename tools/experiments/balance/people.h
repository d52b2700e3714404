#pragma once

#include <span>

#include "tools/experiments/balance/findings.h"

// The program's scores beside people's, which are in `configs/people/scores.toml`.
namespace tablut {

/// People's score under the variant's rules, and the cell that is nearest to it. Null if unknown.
Json people_json(const Findings& variant);

/// How near each strength comes to people, over the variants of which their games were counted.
/// Null if there is none.
Json comparison_with_people(std::span<const Findings> variants);

}  // namespace tablut
