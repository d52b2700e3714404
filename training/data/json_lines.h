#pragma once

#include <nlohmann/json.hpp>

#include <filesystem>
#include <functional>

namespace tablut {

/// Calls `take` with each value in one of a run's `.jsonl` files; a missing file has none.
/// A line that is not what `take` expects becomes an InputError.
void read_json_lines(const std::filesystem::path& path,
                     const std::function<void(const nlohmann::ordered_json&)>& take);

/// Adds a line with one write, so that a kill leaves no half line.
void append_json_line(const std::filesystem::path& path, const nlohmann::ordered_json& value);

}  // namespace tablut
