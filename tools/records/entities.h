#pragma once

#include <string>
#include <string_view>

// Neither PGN nor OpenTafl's format can escape the letters that end a comment. So those are written
// as HTML has them, and come back unchanged.
namespace tablut {

/// Writes each of `letters`, which must be among `[]{}|`, as `&#93;` or the like.
std::string with_entities(std::string_view text, std::string_view letters);

std::string without_entities(std::string_view text);

}  // namespace tablut
