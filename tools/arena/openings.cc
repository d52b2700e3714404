#include "tools/arena/openings.h"

#include <algorithm>
#include <utility>

#include "core/base/builtin.h"
#include "core/base/error.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "core/game_text.h"
#include "core/symmetry.h"

namespace tablut {

std::vector<Game> read_openings(const Game& start, const std::filesystem::path& path) {
  const std::string text = read_text_file(path, 4 << 20);
  return naming_source(path.string(), [&] { return parse_openings(start, text); });
}

std::vector<Game> default_openings(const Variant& variant, int count, std::uint64_t seed) {
  if (const auto book = builtin_text("openings", describe(variant.rules()))) {
    return parse_openings(Game(variant), *book);
  }
  constexpr int kRandomPlies = 4;
  Random random(seed);
  std::vector<Game> openings(count, Game(variant));
  for (Game& game : openings) {
    while (game.plies() < kRandomPlies && !game.over()) {
      game.play(random_element(random, game.legal_moves()));
    }
    if (game.over()) game.undo();
  }
  return openings;
}

OpeningOrder::OpeningOrder(std::vector<Game> book, std::uint64_t seed) : book_(std::move(book)) {
  std::ranges::shuffle(book_, Random(seed));
}

Game OpeningOrder::for_pair(std::size_t pair) const {
  const Game& opening = book_[pair % book_.size()];
  const Position& start = opening.position_at(0);
  const std::vector<Symmetry> symmetries = symmetries_of(start);
  const Symmetry symmetry = symmetries[pair / book_.size() % symmetries.size()];
  Game game(opening.variant(), start);
  for (const Move move : opening.moves()) game.play(symmetry(move));
  return game;
}

}  // namespace tablut
