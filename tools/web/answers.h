#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "core/base/json.h"
#include "tools/engine/request.h"
#include "tools/records/record.h"
#include "tools/web/searches.h"

// The answers that take no search. `page/types.js` gives their fields.
namespace tablut {

struct AnswerRoute {
  std::string_view name;
  Json (*answer)(const Request&);
};

/// `position`, `reasons`, `export` and `rules`.
std::span<const AnswerRoute> answer_routes();

/// What the page asks first. `game` is for it to open.
Json setup_json(const Rules& rules, const std::optional<RecordedGame>& game,
                const SearchOptions& options);

}  // namespace tablut
