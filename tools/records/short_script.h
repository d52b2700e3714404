#pragma once

#include "tools/records/format.h"

namespace tablut {

/// A script of Berkeley's CS61B: a move on each line, as `h5-6` or `e8-c`, among its commands.
extern const Format kShortScriptFormat;

}  // namespace tablut
