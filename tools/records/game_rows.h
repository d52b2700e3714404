#pragma once

#include "tools/records/format.h"

namespace tablut {

/// Reads a table's cell for the result, which may be empty or `Ongoing`. Throws InputError.
std::optional<Result> result_in_cell(std::string_view cell);

/// CSV with a game in each row: the moves, each side's number of captures, and the result.
extern const Format kGameRowsFormat;

}  // namespace tablut
