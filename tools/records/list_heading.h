#pragma once

#include <string>
#include <string_view>

#include "tools/records/format.h"

// The lines above a move list: `Rules: ashton`, a position, `White: Ann`, or any other title.
namespace tablut {

/// Whether `text` begins as `describe` would begin some rules.
bool names_a_preset(std::string_view text);

/// Whether a line gives the rules or the position.
bool is_setup_line(std::string_view line);

bool is_rules_line(std::string_view line);

/// Whether a line can stand above the moves.
bool is_heading_line(std::string_view line);

/// Throws InputError if a line names rules that there are not.
std::optional<Rules> rules_named_in(const GameText& heading);

/// Reads all the lines of `heading`. Throws InputError.
void read_heading(const GameText& heading, RecordedGame& record);

/// The rules, the start, and those tags that have labels. Each line has its line break.
std::string heading_of(const RecordedGame& record, const Game& game);

}  // namespace tablut
