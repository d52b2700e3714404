#pragma once

#include <string_view>

#include "tools/records/record.h"

// The logs that the referee of the Bologna Tablut Challenge writes.
namespace tablut {

/// Whether this is one of the referee's lines.
bool is_bologna_line(std::string_view line);

/// Gives the moves that are legal under `ashton` and lead to the boards that the log shows, with a
/// warning if the log breaks off or goes wrong. Throws InputError for the referee's other games.
RecordedGame parse_bologna_log(std::string_view text);

}  // namespace tablut
