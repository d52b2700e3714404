#pragma once

#include <string>
#include <string_view>

#include "tools/records/record.h"

namespace tablut {

/// Moves below any title lines, of which one may give the rules and one a position.
RecordedGame parse_move_list(std::string_view text);

/// The main line, a turn on each line, with the rules, start and result. The rest is left out.
/// Throws InputError if a move is illegal.
std::string to_move_list(const RecordedGame& record, const Variant& variant);

}  // namespace tablut
