#pragma once

#include "core/base/json.h"
#include "tools/experiments/balance/study_directory.h"
#include "tools/experiments/fair/search.h"
#include "tools/experiments/observer.h"

// What `fair` trains and plays.
namespace tablut {

/// Says how much work the whole search is. Throws InputError if the directory is not for it.
void announce_search(const FairSearch& search, const StudyDirectory& directory,
                     const Resources& resources);

/// Does all that the directory does not hold yet, and writes the report. Gives the JSON that
/// `docs/fair-rules.md` describes. It throws if the observer stops it.
Json run_search(const FairSearch& search, StudyDirectory directory, const Resources& resources);

}  // namespace tablut
