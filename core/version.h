#pragma once

#include <string_view>

namespace tablut {

/// The build reads it from here.
inline constexpr std::string_view kVersion = "0.3.0";

}  // namespace tablut
