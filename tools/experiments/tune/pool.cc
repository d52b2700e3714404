#include "tools/experiments/tune/pool.h"

#include <cmath>
#include <numeric>

#include "core/base/random.h"
#include "tools/arena/logistic_fit.h"
#include "tools/arena/openings.h"

namespace tablut {

std::optional<std::vector<double>> rate_pool(std::span<const Contestant> players,
                                             const Variant& variant, const MatchOptions& options,
                                             const std::function<bool(double)>& keep_going) {
  const int count = static_cast<int>(players.size());
  const int pairs = (options.games - 1) / (2 * (count - 1)) + 1;
  const std::vector<Game> book = default_openings(variant, options.games, options.seed);
  // Unknown 0 is White's advantage. A trace of a draw keeps a clean sweep's rating finite.
  const double trace = 0.2 / (count - 1);
  std::vector<Observation> observations;
  const auto observe = [&](std::size_t white, std::size_t black, int wins, int draws) {
    observations.push_back({.terms = {{0, 1}, {1 + white, 1}, {1 + black, -1}},
                            .white_points = wins + (draws + trace) / 2,
                            .games = pairs + trace});
  };
  for (int one = 1; one < count; ++one) {
    for (int other = 0; other < one; ++other) {
      MatchOptions match = options;
      match.games = 2 * pairs;
      match.seed = mix(mix(options.seed, one), other);
      const double done = static_cast<double>(observations.size()) / (count * (count - 1));
      const MatchSummary summary =
          summarise(play_match(players[one], players[other], book, match,
                               [&](auto /*games*/) { return keep_going(done); }));
      if (summary.games < match.games) return std::nullopt;
      observe(one, other, summary.as_white.wins, summary.as_white.draws);
      observe(other, one, summary.as_black.losses, summary.as_black.draws);
    }
  }
  const std::vector<Coefficient> fit = fit_logistic(observations, 1 + players.size(), {1});
  std::vector<double> elos;
  for (const Coefficient& player : std::span(fit).subspan(1))
    elos.push_back(kEloPerLogit * player.logit);
  return elos;
}

}  // namespace tablut
