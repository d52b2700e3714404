#pragma once

#include "tools/analysis/review.h"
#include "tools/records/record.h"

namespace tablut {

/// Writes the review of the record's main line into it: a line in each move's comment, and the best
/// line as a variation at each fault. The record's own comments and variations stay, but an earlier
/// review's comments are replaced.
void annotate(RecordedGame& record, const Review& review);

}  // namespace tablut
