#pragma once

#include "core/base/json.h"
#include "tools/analysis/analysis.h"
#include "tools/analysis/reasons.h"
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

Json reasons_json(const std::vector<MoveReason>& reasons);
/// Each is a list of the king's moves.
Json routes_json(const Game& game);

/// These give the first `count` moves of an `analysis_json`, and each of a `review_json`, their
/// `reasons`. That takes a few milliseconds a move.
Json with_reasons(Json answer, const Game& game, const Analysis& analysis, std::size_t count);
Json with_reasons(Json answer, const Game& game, const Review& review);

}  // namespace tablut
