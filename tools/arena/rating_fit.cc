#include "tools/arena/rating_fit.h"

#include <cmath>
#include <map>

#include "tools/arena/logistic_fit.h"

namespace tablut {

RatingTable fit_ratings(std::span<const RatedMatch> matches) {
  std::map<std::int64_t, int> matches_of;
  for (const RatedMatch& match : matches) {
    ++matches_of[match.player];
    ++matches_of[match.opponent];
  }
  if (matches.empty()) return {};
  const std::size_t players = matches_of.size();
  // Unknown 0 is White's advantage.
  const auto unknown_of = [&](std::int64_t player) -> std::size_t {
    return 1 + std::distance(matches_of.begin(), matches_of.find(player));
  };
  // With an offset, each player has a second unknown for its play as Black.
  const auto fit_with = [&](std::size_t black_offset) {
    std::vector<Observation> observations;
    for (const RatedMatch& match : matches) {
      const double prior = 0.1 / matches_of[match.player] + 0.1 / matches_of[match.opponent];
      const auto observe = [&](std::int64_t white, std::int64_t black, int white_wins,
                               const WinDrawLoss& all) {
        observations.push_back(
            {.terms = {{0, 1}, {unknown_of(white), 1}, {unknown_of(black) + black_offset, -1}},
             .white_points = match.weight * (white_wins + all.draws / 2.0) + prior / 2,
             .games = match.weight * all.games() + prior});
      };
      observe(match.player, match.opponent, match.as_white.wins, match.as_white);
      observe(match.opponent, match.player, match.as_black.losses, match.as_black);
    }
    return fit_logistic(observations, 1 + players + black_offset, {1, 1 + black_offset});
  };
  const std::vector<Coefficient> overall = fit_with(0);
  const std::vector<Coefficient> by_colour = fit_with(players);

  RatingTable table{.ratings = {}, .white_advantage = kEloPerLogit * overall[0].logit};
  for (const auto& [player, count] : matches_of) {
    const std::size_t i = unknown_of(player);
    const auto elo = [](double logit) { return std::round(10 * kEloPerLogit * logit) / 10 + 0.0; };
    const auto [logit, margin] = overall[i];
    table.ratings.push_back({.player = player,
                             .elo = elo(logit),
                             .interval = {elo(logit - margin), elo(logit + margin)},
                             .white_elo = elo(by_colour[i].logit),
                             .black_elo = elo(by_colour[i + players].logit)});
  }
  return table;
}

}  // namespace tablut
