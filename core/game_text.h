#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "core/game.h"

namespace tablut {

/// The longest game that is read from text or from a shard.
inline constexpr int kMaxGamePlies = 20'000;

/// Plays a move list: moves, with turn numbers, `#` comments and a closing result if it likes.
/// Throws InputError, naming the word or the move.
void play_move_list(Game& game, std::string_view text);

/// The same from a file, which may have title lines above its first move.
void play_game_file(Game& game, const std::filesystem::path& path);

/// Reads one move list from each line, played from `start`. Title lines may stand above the first.
/// Throws InputError if there is none, or if one ends the game.
std::vector<Game> parse_openings(const Game& start, std::string_view text);

}  // namespace tablut
