#include "tools/experiments/runs/run_rater.h"

#include <algorithm>
#include <cstdlib>
#include <ranges>
#include <tuple>
#include <utility>

#include "core/base/json_lines.h"
#include "tools/experiments/game_store.h"
#include "tools/report/render.h"
#include "training/data/metrics.h"
#include "training/data/run_checkpoints.h"

namespace tablut {
namespace {

/// Against the shipped network a checkpoint has so many times its usual visits, so that the other
/// can have far fewer and still search.
constexpr int kRoomForOdds = 4;

WinDrawLoss results_in(const nlohmann::ordered_json& json) {
  const WinDrawLoss results{
      .wins = json.at("wins"), .draws = json.at("draws"), .losses = json.at("losses")};
  if (std::min({results.wins, results.draws, results.losses}) < 0)
    throw std::range_error("a negative count");
  return results;
}

}  // namespace

std::vector<MatchGame> play_rating_games(const RunDirectory& directory, const RunConfig& config,
                                         const Checkpoint& a, const Checkpoint& b, int games,
                                         Device device, int threads, const MatchWatcher& watch) {
  const Pairing pairing{.rules = config.rules,
                        .a = {&a.weights, config.rating.visits},
                        .b = {&b.weights, config.rating.visits},
                        .seed = config.seed};
  return GameStore(directory.matches()).play(pairing, games, device, threads, watch);
}

Json ratings_json(std::span<const RatedMatch> matches, int visits, std::int64_t steps) {
  const auto [ratings, white_advantage] = fit_ratings(matches);
  Json json = {{"white_advantage", white_advantage},
               {"ratings", Json::array()},
               {"visits", visits},
               {"steps", steps},
               {"against_first", nullptr}};
  for (const Rating& rating : ratings) {
    json["ratings"].push_back({{"steps", rating.player},
                               {"elo", rating.elo},
                               {"elo_interval", rating.interval},
                               {"white_elo", rating.white_elo},
                               {"black_elo", rating.black_elo}});
  }
  for (const auto& [player, opponent, white, black, weight] : matches) {
    if (player != ratings.back().player || opponent != ratings.front().player) continue;
    json["against_first"] = WinDrawLoss{white.wins + black.wins, white.draws + black.draws,
                                        white.losses + black.losses};
  }
  json["conclusion"] = render_lines("gain.txt", json).front();
  return json;
}

Json trend_json(const MatchSummary& match, std::int64_t steps, std::int64_t earlier) {
  // A doubling of the search gains about three times this.
  constexpr double kSmallGain = 50;
  const Interval elo{elo_of(match.score_interval[0]), elo_of(match.score_interval[1])};
  std::string verdict = "unclear";
  if (elo[1] < kSmallGain) verdict = "levelled off";
  if (elo[1] < 0) verdict = "weaker";
  if (elo[0] > 0) verdict = "improving";
  return {{"verdict", verdict},         {"steps", steps},
          {"earlier_steps", earlier},   {"games", match.games},
          {"elo", elo_of(match.score)}, {"elo_interval", elo}};
}

RunRater::RunRater(RunDirectory directory, RunConfig config, Device device, int threads)
    : directory_(std::move(directory)),
      config_(std::move(config)),
      device_(device),
      threads_(threads),
      scale_(config_.rules, kRoomForOdds * config_.rating.visits, config_.rating.games,
             config_.seed) {
  read_json_lines(directory_.placings(), [&, scale = scale_.json()](const Json& line) {
    if (line.at("scale") != scale) return;
    if (line.contains("trend")) {
      trend_ = line.at("trend");
      return;
    }
    Json& placing = placings_[line.at("steps")] = line;
    placing.erase("scale");
    std::ignore = placing.at("rungs").at(0).at("games").get<int>();
  });
  read_json_lines(directory_.ratings(), [&](const nlohmann::ordered_json& line) {
    if (line.at("visits") != config_.rating.visits) return;
    keep({.player = line.at("steps"),
          .opponent = line.at("opponent"),
          .as_white = results_in(line.at("as_white")),
          .as_black = results_in(line.at("as_black")),
          .weight = std::clamp(line.value("weight", 1.0), 0.0, 1.0)});
  });
}

std::optional<MatchSummary> RunRater::play(std::int64_t steps, std::int64_t opponent,
                                           const KeepGoing& keep_going) {
  if (!keep_going()) return std::nullopt;
  const std::optional<Checkpoint> ours = try_checkpoint(directory_, steps);
  const std::optional<Checkpoint> theirs = try_checkpoint(directory_, opponent);
  if (!ours || !theirs) return std::nullopt;
  const MatchSummary summary =
      summarise(play_rating_games(directory_, config_, *ours, *theirs, config_.rating.games,
                                  device_, threads_, [&](auto /*games*/) { return keep_going(); }));
  if (summary.games < config_.rating.games) return std::nullopt;

  if (steps != opponent && !have_met(steps, opponent)) {
    const double weight = summary.effective_games / summary.games;
    keep({steps, opponent, summary.as_white, summary.as_black, weight});
    append_json_line(directory_.ratings(), {{"steps", steps},
                                            {"opponent", opponent},
                                            {"visits", config_.rating.visits},
                                            {"as_white", summary.as_white},
                                            {"as_black", summary.as_black},
                                            {"weight", weight}});
  }
  return summary;
}

void RunRater::place(std::int64_t steps, const KeepGoing& keep_going) {
  const auto known = placings_.find(steps);
  if (known != placings_.end() && known->second["rungs"][0]["games"] >= config_.rating.games)
    return;
  const std::optional<Checkpoint> network = try_checkpoint(directory_, steps);
  if (!network || !keep_going()) return;
  std::optional<Json> placing = scale_.place(network->weights, GameStore(directory_.matches()),
                                             device_, threads_, keep_going);
  if (!placing) return;
  (*placing)["steps"] = steps;
  placings_[steps] = *placing;
  (*placing)["scale"] = scale_.json();
  append_json_line(directory_.placings(), *placing);
}

void RunRater::test_trend(const KeepGoing& keep_going) {
  const Checkpoint latest = read_latest_checkpoint(directory_);
  const std::int64_t steps = latest.progress.steps;
  // One with no line of metrics is not what training led to, but a network that was put back.
  const std::vector<TrainingReport> reports = read_metrics(directory_.metrics());
  if (reports.empty() || reports.back().steps != steps) return;
  const std::int64_t halfway =
      std::ranges::min(directory_.checkpoint_steps(), {},
                       [&](std::int64_t one) { return std::abs(2 * one - steps); });
  // From much nearer than halfway, any run would seem to have levelled off.
  if (4 * halfway < steps || 3 * halfway > 2 * steps || !keep_going()) return;
  const std::optional<Checkpoint> earlier = try_checkpoint(directory_, halfway);
  if (!earlier) return;
  constexpr int kTimesARatingsGames = 10;
  const int games = kTimesARatingsGames * config_.rating.games;
  const MatchSummary match =
      summarise(play_rating_games(directory_, config_, latest, *earlier, games, device_, threads_,
                                  [&](auto /*games*/) { return keep_going(); }));
  if (match.games < games) return;
  if (const Json found = trend_json(match, steps, halfway); std::exchange(trend_, found) != found)
    append_json_line(directory_.placings(), {{"scale", scale_.json()}, {"trend", trend_}});
}

Json RunRater::json() const {
  const std::int64_t steps = directory_.checkpoint_steps().back();
  Json json = ratings_json(matches_, config_.rating.visits, steps);
  json.update({{"scale", scale_.json()},
               {"placings", Json::array()},
               {"placing", nullptr},
               {"trend", trend_}});
  for (const auto& [placed, placing] : placings_) json["placings"].push_back(placing);
  if (placings_.contains(steps)) json["placing"] = placings_.at(steps);
  json["standing"] = render_lines("standing.txt", json);
  return json;
}

void RunRater::keep(const RatedMatch& match) {
  // A longer match of the same two begins with the shorter one's games.
  std::erase_if(matches_, [&](const RatedMatch& old) {
    return old.player == match.player && old.opponent == match.opponent;
  });
  matches_.push_back(match);
}

bool RunRater::have_met(std::int64_t steps, std::int64_t opponent) const {
  return std::ranges::any_of(matches_, [&](const RatedMatch& match) {
    return match.player == steps && match.opponent == opponent &&
           match.as_white.games() + match.as_black.games() >= config_.rating.games;
  });
}

void RunRater::rate(std::int64_t steps, const KeepGoing& keep_going) {
  // The first checkpoint anchors the scale, so it has a rating without playing.
  std::vector<std::int64_t> opponents = directory_.checkpoint_steps();
  const std::int64_t first = opponents.front();
  std::erase_if(opponents, [&](std::int64_t other) {
    return other >= steps ||
           (other != first && std::ranges::count(matches_, other, &RatedMatch::player) == 0);
  });
  for (const std::int64_t opponent : opponents | std::views::reverse | std::views::take(2)) {
    if (!have_met(steps, opponent)) play(steps, opponent, keep_going);
  }
}

std::vector<std::int64_t> spread_out(const std::vector<std::int64_t>& steps, int count) {
  std::vector<std::int64_t> chosen{steps.front()};
  for (int i = 1; i <= count; ++i) {
    const std::int64_t aim = steps.front() + (steps.back() - steps.front()) * i / count;
    const std::int64_t nearest =
        std::ranges::min(steps, {}, [&](std::int64_t one) { return std::abs(one - aim); });
    if (nearest > chosen.back()) chosen.push_back(nearest);
  }
  chosen.erase(chosen.begin());
  return chosen;
}

}  // namespace tablut
