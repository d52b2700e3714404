#include "mcts/solver/estimate.h"

#include <algorithm>
#include <vector>

#include "core/tactics.h"
#include "mcts/solver/zones/zone_search.h"

namespace tablut {
namespace {

constexpr std::int64_t kShortSearch = 30'000;  // Evaluations.
constexpr int kSearchPlies = 61;
constexpr int kLongestLine = 40;

/// Draws one of Black's replies, the hard ones the more often, and returns its likelihood. It plays
/// nothing, and returns 0, if all lose at once.
double play_drawn_reply(Game& game, const Guide& guide, Random& random) {
  const MoveList replies = moves_that_mind_the_king(game);
  if (replies.empty()) return 0;
  std::vector<double> weights;
  for (const Move reply : replies) {
    game.play(reply);
    weights.push_back(game.over() ? work_of_cost(kHighestCost) : work_of_cost(guide.cost(game)));
    game.undo();
  }
  std::discrete_distribution<std::size_t> choose(weights.begin(), weights.end());
  const std::size_t drawn = choose(random);
  game.play(replies[drawn]);
  return choose.probabilities()[drawn];
}

}  // namespace

std::optional<double> sample_work(Game game, const Guide& guide, Random& random,
                                  const std::function<bool()>& keep_going, std::int64_t& spent) {
  if (!allows_zones(game.variant().rules())) return std::nullopt;
  double weight = 1;
  double work = 0;
  for (const int end = game.plies() + kLongestLine; !game.over() && game.plies() < end;) {
    if (game.mover() == Side::kBlack) {
      const double likelihood = play_drawn_reply(game, guide, random);
      if (likelihood == 0) return work;
      weight /= likelihood;
      continue;
    }
    const SolveLimits limits{.keep_going = keep_going};
    Budget budget(limits);
    ZoneTable table(budget);
    ZoneFinder finder(table, budget);
    ZoneSearch search(game, std::min(kSearchPlies, game.safe_plies()), guide, finder, budget);
    const bool proved = search.advance(kShortSearch).has_value();
    spent += budget.work();
    work += weight * static_cast<double>(budget.work());
    if (proved) return work;
    const std::vector<ZoneSearch::Try> tries = search.tries();
    if (tries.empty()) return std::nullopt;
    game.play(tries.front().move);
  }
  return game.over() && game.outcome()->result == Result::kWhite ? std::optional(work)
                                                                 : std::nullopt;
}

}  // namespace tablut
