#pragma once

#include <array>
#include <string>
#include <string_view>

#include "tools/records/format.h"

// OpenTafl's game records.
namespace tablut {

/// The tag that gives the rules exactly, as `describe` does, where OpenTafl's notation cannot.
inline constexpr std::string_view kExactRulesTag = "tablut-rules";

/// The `result` tag's values, in the order of Result.
inline constexpr std::array<std::string_view, 3> kOtgResults{"-1", "0", "1"};

/// Whether a line begins as `[name:value]` does.
bool is_otg_tag(std::string_view line);

extern const Format kOtgFormat;

/// The whole record, as played under `variant`. Brackets in its text, and a bar in a comment,
/// become entities, and control characters spaces. Throws InputError if a move is illegal.
std::string to_otg(const RecordedGame& record, const Variant& variant);

}  // namespace tablut
