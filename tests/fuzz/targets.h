#pragma once

#include <map>
#include <string>
#include <string_view>

namespace tablut {

/// Gives any bytes to a parser. It may refuse them with an InputError; what it takes must be
/// written and read back the same. Anything else throws, or is caught by a sanitizer.
using FuzzTarget = void (*)(std::string_view bytes);

/// By their names, which are those of the folders in `tests/data/fuzz/`.
const std::map<std::string, FuzzTarget>& fuzz_targets();

}  // namespace tablut
