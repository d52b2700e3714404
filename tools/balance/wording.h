#pragma once

#include <string>
#include <vector>

#include "tools/balance/findings.h"
#include "tools/report/page.h"

// The sentences and tables that the terminal and the page both show. All is plain text.
namespace tablut {

/// "62%".
std::string percent(double share);
/// "62% (55–69)".
std::string describe(const Estimate& estimate);
/// "64 visits", "1/4 of training", "White 16, Black 64 visits" or "alphabeta, 1000 nodes".
std::string describe(const Pairing& pairing);

/// Who is favoured, and how surely.
std::string verdict_of(const Findings& variant);
/// A sentence each on endings, lengths, openings, pieces and odds.
std::vector<std::string> remarks_on(const Findings& variant);
/// The reasons to doubt the figures.
std::vector<std::string> warnings_about(const Findings& variant);

TextTable cell_table(const Findings& variant);
TextTable opening_table(std::span<const OpeningGroup> openings, const std::string& heading);
TextTable fairness_table(std::span<const Findings> variants);
TextTable decisiveness_table(std::span<const Findings> variants);

}  // namespace tablut
