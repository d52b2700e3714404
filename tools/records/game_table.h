#pragma once

#include "tools/records/format.h"

namespace tablut {

/// CSV whose header names its columns, with a game in each row. A study's `games.csv` is one.
extern const Format kGameTableFormat;

}  // namespace tablut
