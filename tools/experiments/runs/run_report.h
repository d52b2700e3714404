#pragma once

#include "core/base/json.h"
#include "training/config/run_config.h"

namespace tablut {

/// Writes the run's `report.html`, a page that needs no other file: what training gained, and
/// charts of its metrics and of `ratings`, which is what ratings_json() gives.
void write_run_report(const RunDirectory& directory, const RunConfig& config, Json ratings);

}  // namespace tablut
