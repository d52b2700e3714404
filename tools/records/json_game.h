#pragma once

#include "tools/records/format.h"

namespace tablut {

/// One JSON object of AmarOk1412/tafl-database, with `variant`, `white`, `black`, `winner`, and the
/// moves in `game`.
extern const Format kJsonGameFormat;

}  // namespace tablut
