#pragma once

#include <string>
#include <string_view>

#include "mcts/solver/zones/zone.h"

// A step of a proof by zones, as a line of its file has it. There, the first step is number 1.
namespace tablut {

std::string to_text(const ZoneStep& step);

/// Throws InputError. It judges the form alone.
ZoneStep zone_step_from(std::string_view text);

}  // namespace tablut
