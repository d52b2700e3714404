#pragma once

#include <functional>
#include <string>

namespace tablut {

/// Takes one line about a fault that the work goes on through.
using Warn = std::function<void(const std::string&)>;

inline void ignore_warning(const std::string& /*line*/) {}

}  // namespace tablut
