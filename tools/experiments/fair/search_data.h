#pragma once

#include <string>

#include "core/base/json.h"
#include "tools/experiments/fair/search_report.h"

// A search's report for programs.
namespace tablut {

Json search_json(const SearchReport& report);

/// The best rules as TOML, with the conclusion in a comment.
std::string best_rules_file(const SearchReport& report);

}  // namespace tablut
