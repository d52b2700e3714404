#pragma once

#include <string>

#include "tools/experiments/balance/measurer.h"
#include "tools/experiments/balance/report.h"
#include "tools/experiments/balance/study_directory.h"

// What `balance` trains and plays. Each throws if the observer stops it, and throws InputError
// before any work if the directory is not for it.
namespace tablut {

void publish_report(StudyDirectory& directory, const BalanceReport& report);

/// Adds the plans that win, and any handicaps that the measurer's options ask for.
void explain(Findings& findings, const Measurer& measurer, std::span<const Move> opening = {});

/// Says how long run_study() would take.
void announce_study(const Study& study, const StudyDirectory& directory,
                    const Resources& resources);

/// Trains and measures all that is not done, and writes the report.
BalanceReport run_study(const Study& study, StudyDirectory directory, const Resources& resources);

/// Only trains, and only every `parts`th network, beginning with number `part` (from 1).
void train_part(const Study& study, int part, int parts, const StudyDirectory& directory,
                const Resources& resources);

}  // namespace tablut
