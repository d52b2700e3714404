#pragma once

#include <filesystem>
#include <functional>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/random.h"
#include "core/game.h"

// Rules, positions and games for tests.
namespace tablut {

/// A preset, with `key=value` changes. It lives as long as the test program.
const Variant& variant(std::string_view preset, const std::vector<std::string>& changes = {});
inline const Variant& brainking() { return variant("brainking"); }

/// Every option drawn at random, the start aside.
Rules random_rules(Random& random);

/// A playable position with any number of pieces, often crowded round the king.
Game random_game(const Variant& variant, Random& random);

/// Calls `visit` at each position of random games under random rules, until they end.
void for_random_positions(int games, const std::function<void(Game&)>& visit);

/// A random legal move, which is often the mover's last one in reverse.
Move restless_move(const Game& game, Random& random);

Move move(std::string_view text);

/// From ranks as `diagram` draws them. Ranks that are left out are empty.
Game game_from(const Variant& variant, Side mover, std::string_view ranks);
Game game_from(const Variant& variant, std::string_view position, std::string_view moves = "");

std::vector<std::string> square_names(Bitboard squares);

std::filesystem::path data_file(std::string_view name);
/// The fields of each line of a tab-separated data file, less its heading.
std::vector<std::vector<std::string>> read_table(std::string_view name);

std::ostream& operator<<(std::ostream& out, Move move);
std::ostream& operator<<(std::ostream& out, const Position& position);
std::ostream& operator<<(std::ostream& out, Outcome outcome);

}  // namespace tablut
