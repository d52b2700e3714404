#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "core/game.h"

namespace tablut {

/// A file with a move list on each line, or a game file whose main lines are the openings. Each is
/// played from `start`. Throws InputError.
std::vector<Game> read_openings(const Game& start, const std::filesystem::path& path);

/// The built-in even openings, for rules that have them. Otherwise `count` of four random plies,
/// which mostly favour one side and so tell players apart less well.
std::vector<Game> default_openings(const Variant& variant, int count, std::uint64_t seed);

/// The opening of each pair of games in a match: the book in an order that the seed decides, then
/// the book again under each symmetry in turn.
class OpeningOrder {
 public:
  OpeningOrder(std::vector<Game> book, std::uint64_t seed);

  [[nodiscard]] Game for_pair(std::size_t pair) const;

 private:
  std::vector<Game> book_;
};

}  // namespace tablut
