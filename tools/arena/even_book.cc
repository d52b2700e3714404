#include "tools/arena/even_book.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/base/random.h"
#include "core/position_key.h"
#include "core/symmetry.h"
#include "tools/analysis/analyzer.h"

namespace tablut {
namespace {

float unevenness(const Chances& chances) { return std::abs(chances.score(Side::kWhite) - 0.5F); }

/// Under lopsided rules, hardly any random opening is even. So each ply is the most even of
/// `choices` random ones.
Game steer_toward_even(const Variant& variant, Evaluator& evaluator, int plies, int choices,
                       Random& random) {
  Game game(variant);
  std::vector<Query> queries(choices);
  while (game.plies() < plies) {
    const MoveList legal = game.legal_moves();
    std::vector<Move> moves;
    std::vector<Query*> batch;
    for (Query& query : queries) {
      const Move move = random_element(random, legal);
      game.play(move);
      if (!game.over()) {
        query.ask(game, game.legal_moves());
        batch.push_back(&query);
        moves.push_back(move);
      }
      game.undo();
    }
    if (batch.empty()) break;
    evaluator.evaluate(batch);
    const auto best = std::ranges::min_element(
        batch, {}, [](const Query* query) { return unevenness(query->chances); });
    game.play(moves[best - batch.begin()]);
  }
  return game;
}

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
    return !analysis.proof && unevenness(analysis.chances) <= options.margin;
  };
  for (int misses = 0; std::ssize(book) < options.count && misses < kPatience; ++misses) {
    if (!watch(static_cast<int>(book.size()))) break;
    // Steer no harder than is needed, since that costs variety.
    const int choices = std::min(2 + 2 * misses, 64);
    Game game = steer_toward_even(variant, *evaluator, options.plies, choices, random);
    if (game.plies() < options.plies || !seen.insert(hash_up_to_symmetry(game.position())).second)
      continue;
    if (!is_even(game, 1) || !is_even(game, options.visits)) continue;
    book.push_back(std::move(game));
    misses = 0;
  }
  return book;
}

}  // namespace tablut
