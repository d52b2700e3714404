#pragma once

#include "core/base/json.h"
#include "tools/analysis/analysis.h"
#include "tools/analysis/review.h"

// The one JSON form, for the command line, the protocol and the web page. `docs/analysis.md` gives
// the names.
namespace tablut {

/// `white`, `draw`, `black` and `proven`.
Json verdict_json(const Verdict& verdict);
Json analysis_json(const Game& game, const Analysis& analysis);

/// One element of a review's `moves`.
Json move_review_json(const MoveReview& move);
Json review_json(const Game& game, const Review& review);

}  // namespace tablut
