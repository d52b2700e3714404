#pragma once

#include "tools/records/format.h"

// A position on each line, in the manner of chess's FEN: bare, or as the engine command
// `position fen BOARD SIDE moves ...`. Counters after the side are ignored.
namespace tablut {

/// Rank 9 first, in `a`, `d` and `k`.
extern const Format kTaflZeroFormat;

/// TU Berlin's: rank 9 first, in `r`, `R` and `K`.
extern const Format kBerlinFormat;

/// Our own boards, or `startpos`, and only as the command.
extern const Format kUciFormat;

}  // namespace tablut
