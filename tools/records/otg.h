#pragma once

#include <string>
#include <string_view>

#include "tools/records/record.h"

// OpenTafl's game records.
namespace tablut {

/// Whether a line begins as `[name:value]` does.
bool is_otg_tag(std::string_view line);

/// `text` begins at its first tag. `first_line` is that line's number, for messages.
Record parse_otg(std::string_view text, int first_line = 1);

/// The whole record, as played under `variant`. The format has no escapes, so brackets in its text
/// become parentheses, and a bar in a comment a slash. Throws InputError if a move is illegal.
std::string to_otg(const Record& record, const Variant& variant);

}  // namespace tablut
