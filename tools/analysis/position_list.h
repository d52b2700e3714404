#pragma once

#include <string>
#include <vector>

#include "tools/records/rules_choice.h"

namespace tablut {

/// Reads a position from each line, below any title. A table may give each one's side to move and
/// rules, and its other columns are ignored. A board with no rules is under the choice's default.
/// If no line has a board, the text is an opening book.
///
/// The records have been checked. Throws InputError, naming the line.
std::vector<RecordedGame> parse_position_list(std::string text, const RulesChoice& choice);

}  // namespace tablut
