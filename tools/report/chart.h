#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>

namespace tablut {

/// `blue`, `gold`, `purple`, `green` or `grey`, as in CSS. Each shows on white and on black.
std::string colour_named(const std::string& name);

/// A line chart of `rows`, as the inside of a `<figure>`, or nothing if it has no point. It is as
/// wide as its place, and its text keeps its size. `spec` has:
/// - `title` and `x_label`;
/// - `x`, the key of each row's number or name;
/// - `series`, each with `name`, `colour`, the key `y`, and perhaps the key of an `interval`;
/// - perhaps `percent`, for shares of 1, or `from_zero: false`, so that a small change shows.
std::string chart_html(const nlohmann::json& rows, const nlohmann::json& spec);

}  // namespace tablut
