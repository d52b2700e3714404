#pragma once

#include "models/interface/family.h"

namespace tablut::table {

/// Pattern tables and a few cheap layers: the network for a CPU. Using a table's parameter costs a
/// load, where a convolution's costs 81 multiplications. It is evaluated on the CPU whatever the
/// device.
Family family();

}  // namespace tablut::table
