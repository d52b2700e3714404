#pragma once

#include <optional>

#include "tools/analysis/review.h"
#include "tools/records/record.h"

namespace tablut {

/// Writes the review of the record's main line into it: a line in each move's comment, and the best
/// line as a variation at each fault. The record's own comments and variations stay, but what an
/// earlier review wrote is replaced.
void annotate(RecordedGame& record, const Review& review);

/// The reverse, for a record that has been checked. Chances come back to a tenth of a percent, and
/// a best move only where the played one was a fault. If the remarks have a gap, or name a move
/// that is illegal, it gives nothing and leaves them as comments.
std::optional<Review> take_review(RecordedGame& record);

}  // namespace tablut
