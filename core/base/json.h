#pragma once

#include <nlohmann/json.hpp>

#include <string>

namespace tablut {

using Json = nlohmann::ordered_json;

/// On one line, with no line end. Bytes that are not UTF-8, as in a path, are replaced.
std::string json_line(const Json& value);

}  // namespace tablut
