#pragma once

#include <string>

#include "tools/experiments/balance/findings.h"

namespace tablut {

/// The report for people: an HTML page that needs no other file.
std::string report_page(const BalanceReport& report);

}  // namespace tablut
