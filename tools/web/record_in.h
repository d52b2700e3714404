#pragma once

#include "tools/engine/collection/game_set.h"
#include "tools/engine/request.h"
#include "tools/records/record.h"

namespace tablut {

/// The reverse of `record_json`. It says nothing of legality.
RecordedGame record_in(const Request& request);

/// The same, annotated with the longest of its `reviews` that judges the main line.
RecordedGame reviewed_record_in(const Request& request);

/// The request's `games`, each with a `name`, `rules`, `start`, `moves`, `result` and `reason`. Any
/// that is illegal is left out.
GameSet games_in(const Request& request);

}  // namespace tablut
