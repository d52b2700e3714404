#pragma once

#include <span>
#include <string>

#include "tools/experiments/balance/findings.h"
#include "tools/report/page.h"

// The tables that the terminal and the page both show, in plain text.
namespace tablut {

TextTable cell_table(const Findings& variant);
TextTable opening_table(std::span<const OpeningGroup> openings, const std::string& heading);
TextTable fairness_table(std::span<const Findings> variants);
TextTable decisiveness_table(std::span<const Findings> variants);

/// A row for each variant of which people's score is known, so it may have only its heading.
TextTable people_table(std::span<const Findings> variants);
/// A row for each strength.
TextTable nearness_table(std::span<const Findings> variants);

}  // namespace tablut
