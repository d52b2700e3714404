#pragma once

#include <nlohmann/json.hpp>

#include "core/game.h"
#include "tools/records/record.h"

// Reads what the page sends. Throws InputError, or nlohmann's own errors for the wrong type.
namespace tablut {

/// Nothing may copy or print one: that recurses as deep as the sender has nested it.
using Request = nlohmann::json;

/// From `rules`, as `describe` writes them, so that no request can name a file.
Rules rules_in(const Request& request);

/// From `start`, a position or null, and `moves`, a move list.
Game game_in(const Request& request, const Variant& variant);

/// The reverse of `record_json`.
RecordedGame record_in(const Request& request);

/// A whole number from 1 to `most`.
int count_in(const Request& request, const std::string& key, int most);

}  // namespace tablut
