#pragma once

#include "models/store/weights.h"

namespace tablut::table {

/// Turns `fresh`, a new network that is at least as wide and as deep, into one that answers nearly
/// as `old` does. What it has more of starts unheard, and training brings it in.
void inherit(const Weights& old, Weights& fresh);

}  // namespace tablut::table
