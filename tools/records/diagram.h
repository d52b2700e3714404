#pragma once

#include "tools/records/format.h"

namespace tablut {

/// Boards drawn in letters, with a rank's number before each row, as `tablut show` and Berkeley's
/// CS61B print them. The side to move, moves or a result may follow each.
extern const Format kDiagramFormat;

}  // namespace tablut
