#pragma once

#include <span>
#include <string>

#include "tools/balance/findings.h"

namespace tablut {

/// An SVG picture, whole in itself, of each variant's results and of White's score with its
/// interval. The fairest variant is at the top.
std::string summary_chart(std::span<const Findings> variants);

}  // namespace tablut
