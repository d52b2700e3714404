#pragma once

#include <string>

#include "core/base/json.h"
#include "tools/experiments/balance/findings.h"

// The report for programs.
namespace tablut {

Json report_json(const BalanceReport& report);

/// A row for each game.
std::string games_csv(const BalanceReport& report);

}  // namespace tablut
