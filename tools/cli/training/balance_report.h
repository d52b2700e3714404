#pragma once

#include "tools/experiments/balance/findings.h"
#include "tools/experiments/balance/study_directory.h"
#include "tools/report/page.h"

namespace tablut {

/// With a blank line after it.
void print_table(const TextTable& table);

void print_balance_report(const StudyDirectory& directory, const BalanceReport& report, bool json);

}  // namespace tablut
