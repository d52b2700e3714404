#pragma once

#include <span>
#include <string>

#include "tools/experiments/balance/findings.h"

// Each variant's results, and White's score with its interval. The fairest is at the top.
namespace tablut {

/// An SVG picture, whole in itself, that follows the reader's colour scheme.
std::string summary_chart(std::span<const Findings> variants);

/// The same for a page, in which names wrap and text keeps its size.
std::string summary_html(std::span<const Findings> variants);

}  // namespace tablut
