#include "tools/experiments/runs/run_rater.h"

#include <algorithm>
#include <cstdlib>
#include <ranges>
#include <utility>

#include "core/base/json_lines.h"
#include "core/base/random.h"
#include "models/families.h"
#include "tools/arena/openings.h"
#include "tools/experiments/runs/gain.h"
#include "training/data/run_checkpoints.h"

namespace tablut {
namespace {

WinDrawLoss record_in(const nlohmann::ordered_json& json) {
  const WinDrawLoss record{
      .wins = json.at("wins"), .draws = json.at("draws"), .losses = json.at("losses")};
  if (std::min({record.wins, record.draws, record.losses}) < 0)
    throw std::range_error("a negative count");
  return record;
}

}  // namespace

RunRater::RunRater(RunDirectory directory, const RunConfig& config, Device device, int threads)
    : directory_(std::move(directory)),
      config_(config),
      variant_(config.rules),
      device_(device),
      threads_(threads) {
  read_json_lines(directory_.ratings(), [&](const nlohmann::ordered_json& line) {
    if (line.at("visits") != config_.rating.visits) return;
    keep({.player = line.at("steps"),
          .opponent = line.at("opponent"),
          .as_white = record_in(line.at("as_white")),
          .as_black = record_in(line.at("as_black"))});
  });
}

std::optional<MatchSummary> RunRater::play(std::int64_t steps, std::int64_t opponent,
                                           const KeepGoing& keep_going) {
  if (!keep_going()) return std::nullopt;
  const std::optional<Checkpoint> ours = try_checkpoint(directory_, steps);
  const std::optional<Checkpoint> theirs = try_checkpoint(directory_, opponent);
  if (!ours || !theirs) return std::nullopt;
  PlayerSpec spec;
  spec.kind = PlayerSpec::Kind::kMcts;
  spec.visits = config_.rating.visits;
  const auto contestant = [&](const Checkpoint& checkpoint) {
    return make_contestant(spec, make_evaluator(variant_, checkpoint.weights, device_));
  };
  const MatchOptions options{.games = config_.rating.games,
                             .threads = threads_,
                             .seed = mix(mix(config_.seed, steps), opponent)};
  const MatchSummary summary =
      summarise(play_match(contestant(*ours), contestant(*theirs),
                           default_openings(variant_, (options.games + 1) / 2, options.seed),
                           options, [&](auto /*games*/) { return keep_going(); }));
  if (summary.games < options.games) return std::nullopt;

  if (steps != opponent && !have_met(steps, opponent)) {
    keep({steps, opponent, summary.as_white, summary.as_black});
    append_json_line(directory_.ratings(), {{"steps", steps},
                                            {"opponent", opponent},
                                            {"visits", spec.visits},
                                            {"as_white", summary.as_white},
                                            {"as_black", summary.as_black}});
  }
  return summary;
}

std::string RunRater::gain() const {
  return describe_gain(matches_, config_.rating.visits, directory_.checkpoint_steps().back());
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

bool RunRater::has_played(std::int64_t steps) const {
  return std::ranges::count(matches_, steps, &RatedMatch::player) > 0;
}

void RunRater::rate(std::int64_t steps, const KeepGoing& keep_going) {
  // The first checkpoint anchors the scale, so it has a rating without playing.
  std::vector<std::int64_t> opponents = directory_.checkpoint_steps();
  const std::int64_t first = opponents.front();
  std::erase_if(opponents, [&](std::int64_t other) {
    return other >= steps || (other != first && !has_played(other));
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
