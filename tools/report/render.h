#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/json.h"

// Fills the inja templates of `templates/` with JSON.
//
// In an `.html` or `.svg` file every value is escaped, so users' text stays text. A `.table` file
// gives a row on each line, with ` | ` between its cells, and serves both pages and terminals. In
// any of them, a backslash at the end of a line joins the next to it.
namespace tablut {

std::string render(std::string_view name, const Json& data);
/// Its lines, but for empty ones.
std::vector<std::string> render_lines(std::string_view name, const Json& data);

/// A page without the time at which it was written, so that two can be compared.
std::string undated(std::string page);

}  // namespace tablut
