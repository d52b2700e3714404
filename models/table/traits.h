#pragma once

#include <bitset>
#include <cstddef>

#include "core/rules.h"

namespace tablut::table {

inline constexpr std::size_t kTraitCount = 30;

/// What a table network is told of the rules: a bit for each way in which they play unlike
/// `brainking`. Checkpoints depend on the order. Rules that play alike have the same traits, and
/// the layout and the first move have none, since the position shows them.
using Traits = std::bitset<kTraitCount>;

Traits traits_of(const Rules& rules);

}  // namespace tablut::table
