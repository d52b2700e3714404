#include "tools/experiments/balance/cell.h"

#include <utility>

#include "core/base/counted.h"
#include "core/game_json.h"
#include "core/wording.h"

namespace tablut {

std::string describe(const Conditions& conditions) {
  const auto& [purpose, white, black, share, challenger] = conditions;
  if (purpose == Purpose::kReference) return "alphabeta, " + counted(white, "node");
  std::string visits = counted(black, "visit");
  if (challenger) return fmt::format("{} by a challenger, {}", name_of(*challenger), visits);
  if (white != black) return fmt::format("White {}, Black {}", with_commas(white), visits);
  return share < 1 ? fmt::format("1/{:.0f} of training, {}", 1 / share, visits) : visits;
}

Json conditions_json(const Conditions& conditions) {
  return {{"player", conditions.purpose == Purpose::kReference ? "alphabeta" : "network"},
          {"purpose", kPurposeNames[static_cast<std::size_t>(conditions.purpose)]},
          {"visits", conditions.visits()},
          {"white_visits", conditions.white_visits},
          {"black_visits", conditions.black_visits},
          {"training_share", conditions.training_share},
          {"label", describe(conditions)}};
}

Game replayed(const Variant& variant, const MatchGame& record) {
  Game game(variant);
  for (const Move move : record.moves) game.play(move);
  return game;
}

int white_half_points(const MatchGame& game) {
  if (game.outcome.result == Result::kDraw) return 1;
  return game.outcome.result == Result::kWhite ? 2 : 0;
}

GamesByNetwork white_scores(std::span<const Sample> samples) {
  GamesByNetwork networks;
  for (const Sample& sample : samples) {
    std::vector<ScoredGame>& scored = networks.emplace_back();
    for (const MatchGame& game : sample.games)
      scored.push_back({identity_of(game.moves), white_half_points(game)});
  }
  return networks;
}

Cell::Cell(const Conditions& conditions, std::vector<Sample> played, bool by_earlier_search)
    : Conditions(conditions),
      samples(std::move(played)),
      earlier_search(by_earlier_search),
      white_score(white_scores(samples)),
      decisive_share(share_of(white_scores(samples), {0, 2})) {}

std::vector<MatchGame> Cell::games() const {
  std::vector<MatchGame> all;
  for (const Sample& sample : samples) std::ranges::copy(sample.games, std::back_inserter(all));
  return all;
}

std::optional<Side> Cell::favourite() const {
  const auto [low, high] = white_score.interval();
  return low > 0.5 || high < 0.5 ? std::optional(leader()) : std::nullopt;
}

bool Cell::too_unsure() const {
  const auto [low, high] = white_score.interval();
  return high - low > 0.5;
}

Json Cell::results_json() const {
  std::array<int, 3> by_points{};
  ReasonCounts reasons{};
  int cut_off = 0;
  for (const MatchGame& game : games()) {
    ++by_points[white_half_points(game)];
    ++reasons[static_cast<std::size_t>(game.outcome.reason)];
    cut_off += white_half_points(game) == 1 && game.outcome.reason == Reason::kPlyLimit ? 1 : 0;
  }
  const ScoreSample& sample = white_score.games();
  return {{"games", sample.size()},
          {"distinct_games", sample.distinct()},
          {"effective_games", sample.effective_size()},
          {"white", by_points[2]},
          {"draw", by_points[1]},
          {"black", by_points[0]},
          {"real_draws", by_points[1] - cut_off},
          {"ply_limit", cut_off},
          {"reasons", reasons_json(reasons)},
          {"white_score", white_score.mean()},
          {"interval", white_score.interval()}};
}

Json Cell::json() const {
  Json json = conditions_json(*this);
  json.update(results_json());
  const std::optional<Side> side = favourite();
  json.update({{"games_interval", white_score.games().interval()},
               {"decisive_share", decisive_share.mean()},
               {"decisive_interval", decisive_share.interval()},
               {"favourite", side ? Json(name_of(win_for(*side))) : Json()},
               {"too_unsure", too_unsure()},
               {"earlier_search", earlier_search}});
  for (std::size_t i = 0; i < samples.size(); ++i) {
    json["seeds"].push_back({{"seed", samples[i].seed},
                             {"steps", samples[i].steps},
                             {"games", samples[i].games.size()},
                             {"white_score", white_score.network_means()[i]}});
  }
  return json;
}

}  // namespace tablut
