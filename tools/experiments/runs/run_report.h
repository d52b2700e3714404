#pragma once

#include "tools/experiments/runs/run_rater.h"
#include "training/config/run_config.h"
#include "training/data/run_directory.h"

namespace tablut {

/// Writes the run's `report.html`, a page that needs no other file: what training gained, and
/// charts of its ratings and of its metrics.
void write_run_report(const RunDirectory& directory, const RunConfig& config,
                      const RunRater& rater);

}  // namespace tablut
