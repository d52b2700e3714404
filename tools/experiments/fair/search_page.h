#pragma once

#include <string>

#include "tools/experiments/fair/search_report.h"

namespace tablut {

/// A search's report for people: an HTML page that links to the final study's.
std::string search_page(const SearchReport& report);

}  // namespace tablut
