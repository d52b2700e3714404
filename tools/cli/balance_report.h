#pragma once

#include "tools/balance/findings.h"
#include "tools/balance/study_directory.h"

namespace tablut {

/// Writes the page, the JSON, the CSV and the chart.
void write_balance_report(const StudyDirectory& directory, const BalanceReport& report);

void print_balance_report(const StudyDirectory& directory, const BalanceReport& report, bool json);

}  // namespace tablut
