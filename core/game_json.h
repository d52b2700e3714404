#pragma once

#include <span>

#include "core/base/json.h"
#include "core/notation.h"
#include "core/outcome.h"

namespace tablut {

inline Json move_names(std::span<const Move> moves) {
  Json names = Json::array();
  for (const Move move : moves) names.push_back(to_string(move));
  return names;
}

/// Every reason, by its name. Those that no preset's matches can have are left out if none.
inline Json reasons_json(const ReasonCounts& counts) {
  Json json;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    if (counts[i] > 0 || static_cast<Reason>(i) < Reason::kFort) json[kReasonNames[i]] = counts[i];
  }
  return json;
}

}  // namespace tablut
