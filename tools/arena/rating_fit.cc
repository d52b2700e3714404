#include "tools/arena/rating_fit.h"

#include <cmath>
#include <set>

#include "tools/arena/logistic_fit.h"

namespace tablut {
namespace {

/// White's logit is unknown 0, the advantage, plus one player's unknown less the other's.
/// A fifth of a drawn game is added, so that a clean sweep gives a finite rating.
Observation observe(std::size_t white, std::size_t black, int white_wins, int draws,
                    int black_wins) {
  const double all_draws = draws + 0.2;
  return {.terms = {{0, 1}, {white, 1}, {black, -1}},
          .white_points = white_wins + all_draws / 2,
          .games = white_wins + all_draws + black_wins};
}

}  // namespace

RatingTable fit_ratings(std::span<const RatedMatch> matches) {
  std::set<std::int64_t> players;
  for (const RatedMatch& match : matches) players.insert({match.steps, match.opponent});
  if (players.empty()) return {};
  const auto unknown_of = [&](std::int64_t steps) -> std::size_t {
    return 1 + std::distance(players.begin(), players.find(steps));
  };
  // With an offset, each player has a second unknown for its play as Black.
  const auto fit_with = [&](std::size_t black_offset) {
    std::vector<Observation> observations;
    for (const auto& [steps, opponent, white, black] : matches) {
      const std::size_t one = unknown_of(steps);
      const std::size_t other = unknown_of(opponent);
      observations.push_back(
          observe(one, other + black_offset, white.wins, white.draws, white.losses));
      observations.push_back(
          observe(other, one + black_offset, black.losses, black.draws, black.wins));
    }
    return fit_logistic(observations, 1 + players.size() + black_offset, {1, 1 + black_offset});
  };
  const std::vector<Coefficient> overall = fit_with(0);
  const std::vector<Coefficient> by_colour = fit_with(players.size());

  RatingTable table{.ratings = {}, .white_advantage = kEloPerLogit * overall[0].logit};
  for (const std::int64_t steps : players) {
    const std::size_t i = unknown_of(steps);
    const auto elo = [](double logit) { return std::round(10 * kEloPerLogit * logit) / 10 + 0.0; };
    const double margin = overall[i].margin;
    table.ratings.push_back(
        {.steps = steps,
         .elo = elo(overall[i].logit),
         .interval = {elo(overall[i].logit - margin), elo(overall[i].logit + margin)},
         .white_elo = elo(by_colour[i].logit),
         .black_elo = elo(by_colour[i + players.size()].logit)});
  }
  return table;
}

}  // namespace tablut
