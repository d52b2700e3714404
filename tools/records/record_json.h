#pragma once

#include "core/base/json.h"
#include "tools/records/record.h"

namespace tablut {

/// A record that has been `checked`, with its comments, variations and warnings.
Json record_json(const RecordedGame& record);

}  // namespace tablut
