#include "tools/arena/openings.h"

#include <algorithm>
#include <utility>

#include "core/base/builtin.h"
#include "core/base/error.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "core/game_text.h"
#include "core/symmetry.h"
#include "tools/records/checking.h"
#include "tools/records/opening_book.h"

namespace tablut {
namespace {

Game opening_from(const Game& start, const RecordedGame& record) {
  const Variant& variant = start.variant();
  if (record.start && start_of(record, variant) != start.position())
    throw InputError("it begins at a position of its own: give that with --position");
  Game game = start;
  for (const RecordedMove& recorded : record.moves) game.play_checked(recorded.move);
  if (game.over()) throw InputError("the opening ends the game");
  if (record.rules && record.rules != variant.rules() && start.position() == variant.start()) {
    const Reading own = reading_of(record, Variant(*record.rules));
    if (own.legal && own.positions.back() != game.position()) {
      throw InputError("it is an opening of {}, and leads elsewhere under {}: see --rules",
                       describe(*record.rules), describe(variant.rules()));
    }
  }
  return game;
}

}  // namespace

std::vector<Game> read_openings(const Game& start, const std::filesystem::path& path) {
  const std::string text = read_text_file(path, 4 << 20);
  return naming_source(path.string(), [&] {
    std::vector<Game> openings;
    for (const BookLine& line : parse_opening_book(text))
      openings.push_back(
          naming_source(line.place, [&] { return opening_from(start, line.record); }));
    return openings;
  });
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
