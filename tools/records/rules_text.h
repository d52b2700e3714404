#pragma once

#include <string>
#include <string_view>

#include "core/rules.h"

// Rule sets on one line of text. The readers open no file, and throw InputError naming the key.
namespace tablut {

/// The reverse of `describe`: "ashton", or "brainking with king_armed=yes, first=black".
Rules parse_description(std::string_view text);

/// Reads OpenTafl's `dim:9 esc:e ... start:/.../`. Refuses whatever Rules cannot express.
Rules from_opentafl(std::string_view text);

/// The nearest rules that OpenTafl has. It knows no ply limit, and no repetition but the third,
/// drawn or lost by the repeater. Camps become its fortresses.
std::string to_opentafl(const Rules& rules);

}  // namespace tablut
