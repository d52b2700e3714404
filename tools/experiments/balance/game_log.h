#pragma once

#include <filesystem>
#include <vector>

#include "core/variant.h"
#include "tools/arena/match.h"

// The games of one pairing, in order, on a line each. A kill leaves a beginning of them.
namespace tablut {

/// Replays each game, which is over or has `max_plies`. Throws InputError.
std::vector<MatchGame> read_game_log(const std::filesystem::path& path, const Variant& variant,
                                     int max_plies);

void append_to_game_log(const std::filesystem::path& path, const MatchGame& game);

}  // namespace tablut
