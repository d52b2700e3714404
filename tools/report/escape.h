#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>

namespace tablut {

/// Text as it may stand in an element or an attribute, of HTML or of SVG.
inline std::string html_escaped(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    const bool special = std::string_view("<>&\"'").find(c) != std::string_view::npos;
    escaped += special ? fmt::format("&#{};", int{c}) : std::string(1, c);
  }
  return escaped;
}

}  // namespace tablut
