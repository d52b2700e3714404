#pragma once

#include <optional>
#include <vector>

#include "core/base/json.h"
#include "tools/analysis/review.h"
#include "tools/records/record.h"

// Reads what the page sends, and what the library has stored of that. What is amiss throws
// InputError or a JSON exception. None of these says anything of legality.
namespace tablut {

std::vector<Move> moves_in(const nlohmann::json& names);

/// The reverse of `record_json`.
RecordedGame record_in(const nlohmann::json& entry);

/// The longest of the entry's `reviews` that judges that line, or the start of it.
std::optional<Review> review_in(const nlohmann::json& entry, const std::vector<Move>& line);

/// The record, annotated with that review of its main line.
RecordedGame reviewed_record_in(const nlohmann::json& entry);

/// Throws InputError if it could not be copied or written without overflowing the stack.
void require_shallow(const nlohmann::json& value);

}  // namespace tablut
