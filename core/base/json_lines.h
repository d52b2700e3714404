#pragma once

#include <filesystem>
#include <functional>

#include "core/base/json.h"

namespace tablut {

/// Calls `take` with each value in a `.jsonl` file; a missing file has none.
/// A last line with no ending, which a power cut or a full disk can leave, is passed over.
/// A line that is not what `take` expects becomes an InputError.
void read_json_lines(const std::filesystem::path& path,
                     const std::function<void(const Json&)>& take);

/// Adds a line, in place of such a torn one if there is one.
void append_json_line(const std::filesystem::path& path, const Json& value);

}  // namespace tablut
