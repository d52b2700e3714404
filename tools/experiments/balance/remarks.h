#pragma once

#include <string>
#include <vector>

#include "tools/experiments/balance/findings.h"

// What the terminal and the page both say of a variant, in plain text.
namespace tablut {

/// A sentence or two each on training, endings, lengths, openings, pieces, odds, the challenge and
/// people.
std::vector<std::string> remarks_on(const Findings& variant);
/// The reasons to doubt the figures.
std::vector<std::string> warnings_about(const Findings& variant);

}  // namespace tablut
