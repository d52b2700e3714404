#include "tools/arena/statistics.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>
#include <utility>

#include "core/base/random.h"

namespace tablut {

void to_json(nlohmann::ordered_json& json, const WinDrawLoss& results) {
  json = {{"wins", results.wins}, {"draws", results.draws}, {"losses", results.losses}};
}

bool add_pair(ScoreSample& pairs, const MatchGame& first, const MatchGame& second) {
  return pairs.add(mix(mix(0, identity_of(first.moves)), identity_of(second.moves)),
                   first.half_points() + second.half_points());
}

MatchSummary summarise(std::span<const MatchGame> games) {
  MatchSummary summary;
  if (games.empty()) return summary;
  std::set<std::pair<Side, std::uint64_t>> distinct;
  double points = 0;
  for (const MatchGame& game : games) {
    auto& [wins, draws, losses] =
        game.a_plays() == Side::kWhite ? summary.as_white : summary.as_black;
    ++*std::array{&losses, &draws, &wins}[game.half_points()];
    ++summary.reasons[static_cast<std::size_t>(game.outcome.reason)];
    points += game.half_points() / 2.0;
    distinct.emplace(game.a_plays(), identity_of(game.moves));
  }
  ScoreSample pairs;
  // An odd last game stands for a pair.
  for (std::size_t i = 0; i < games.size(); i += 2)
    add_pair(pairs, games[i], games[std::min(i + 1, games.size() - 1)]);
  summary.games = static_cast<int>(games.size());
  summary.distinct_games = static_cast<int>(distinct.size());
  summary.effective_games = summary.games * pairs.effective_size() / pairs.size();
  summary.score = points / summary.games;
  summary.score_interval = pairs.interval();
  return summary;
}

}  // namespace tablut
