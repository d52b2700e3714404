#include "tools/arena/even_book.h"

#include <algorithm>
#include <set>

#include "core/base/random.h"
#include "core/position_key.h"
#include "core/symmetry.h"
#include "mcts/even_move.h"
#include "tools/analysis/analyzer.h"

namespace tablut {
namespace {

std::uint64_t hash_up_to_symmetry(const Position& position) {
  std::uint64_t lowest = hash_of(position);
  for (const Symmetry symmetry : Symmetry::all())
    lowest = std::min(lowest, hash_of(symmetry(position)));
  return lowest;
}

}  // namespace

std::vector<Game> find_even_openings(const Variant& variant,
                                     const std::shared_ptr<Evaluator>& evaluator,
                                     const BookOptions& options,
                                     const std::function<bool(int)>& watch) {
  constexpr int kPatience = 1000;
  Random random(options.seed);
  std::set<std::uint64_t> seen;
  std::vector<Game> book;
  Analyzer analyzer(evaluator, {.memory_mib = 256});
  const auto is_even = [&](const Game& game, int visits) {
    const Analysis analysis = analyzer.analyze(game, effort_of(visits, 0));
    return !analysis.proof && lead_in(analysis.chances) / 2 <= options.margin;
  };
  for (int misses = 0; std::ssize(book) < options.count && misses < kPatience; ++misses) {
    if (!watch(static_cast<int>(book.size()))) break;
    // Steer no harder than is needed, since that costs variety.
    const int choices = std::min(2 + 2 * misses, 64);
    Game game(variant);
    while (game.plies() < options.plies) {
      if (!play_toward_even(game, *evaluator, choices, random)) break;
    }
    if (game.plies() < options.plies || !seen.insert(hash_up_to_symmetry(game.position())).second)
      continue;
    if (!is_even(game, 1) || !is_even(game, options.visits)) continue;
    book.push_back(std::move(game));
    misses = 0;
  }
  return book;
}

}  // namespace tablut
