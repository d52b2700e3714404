#include "tools/analysis/levels.h"

#include <fmt/ranges.h>

#include <cmath>
#include <random>
#include <vector>

#include "core/base/error.h"
#include "core/base/text.h"

namespace tablut {

Move choose_move(Analyzer& analyzer, const Game& game, const Level& level, Random& random,
                 const std::function<bool()>& keep_going) {
  // What a hint, an analysis or a book has found must not help a low level.
  analyzer.forget();
  const Analysis analysis = analyzer.analyze(game, {.visits = level.visits, .uses_book = false},
                                             {.keep_going = keep_going});
  if (level.temperature == 0 || analysis.proof) return analysis.moves.front().move;

  std::vector<Move> moves;
  std::vector<double> weights;
  const auto offer = [&](Move move, double share) {
    moves.push_back(move);
    weights.push_back(std::pow(share, 1 / level.temperature));
  };
  for (const MoveAnalysis& move : analysis.moves) {
    if (preference(move.proof, game.mover()) < 0) continue;
    offer(move.move, static_cast<double>(move.visits) + move.prior);
  }
  for (const auto [move, prior] : analysis.unsearched) offer(move, prior);
  const Move chosen =
      moves[std::discrete_distribution<std::size_t>(weights.begin(), weights.end())(random)];
  for (const MoveGroup& images : root_groups(game, {})) {
    if (images.front() == chosen) return random_element(random, images);
  }
  return chosen;
}

std::string level_list() {
  std::vector<std::string> names;
  names.reserve(kLevels.size());
  for (const Level& level : kLevels) {
    names.push_back(fmt::format("{} {}", names.size() + 1, level.name));
  }
  return fmt::to_string(fmt::join(names, ", "));
}

Level parse_level(std::string_view word) {
  for (std::size_t i = 0; i < kLevels.size(); ++i) {
    if (word == std::to_string(i + 1) || lower_case(word) == kLevels[i].name) return kLevels[i];
  }
  throw InputError("the level {} is not one of {}", excerpt(word), level_list());
}

}  // namespace tablut
