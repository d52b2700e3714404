#pragma once

#include "tools/experiments/balance/study_directory.h"
#include "tools/experiments/fair/search_report.h"
#include "training/onlooker.h"

// The training and playing behind `fair`.
namespace tablut {

/// Says how much work the whole search is. Throws InputError if the directory is not for it.
void announce_search(const FairSearch& search, const StudyDirectory& directory, Device device,
                     int threads, Onlooker& onlooker);

/// Does all that the directory does not hold yet, and writes the report. It throws if the onlooker
/// stops it.
SearchReport run_search(const FairSearch& search, const StudyDirectory& directory, Device device,
                        int threads, Onlooker& onlooker);

}  // namespace tablut
