#pragma once

#include <array>
#include <string>

#include "core/outcome.h"
#include "tools/analysis/json.h"

namespace tablut {

/// How many games ended for each Reason.
using ReasonCounts = std::array<int, kReasonNames.size()>;

/// Every reason, by its name.
Json reasons_json(const ReasonCounts& counts);
/// "escape 12, repetition 3".
std::string describe_reasons(const ReasonCounts& counts);

}  // namespace tablut
