#include "tools/experiments/tune/schedule.h"

#include <fmt/format.h>

#include <cmath>

#include "tools/arena/estimate.h"
#include "tools/arena/rating_fit.h"
#include "tools/experiments/game_store.h"
#include "tools/experiments/training_job.h"

namespace tablut {
namespace {

/// Each network's rating over the first.
std::vector<Rating> round_robin(std::span<const Checkpoint> networks, const RunConfig& base,
                                const TuneOptions& options, const Resources& resources) {
  const int count = static_cast<int>(networks.size());
  const int pairs = (options.games - 1) / (2 * (count - 1)) + 1;
  const auto seat = [&](int number) -> Pairing::Seat {
    return {&networks[number].weights, options.movetime_ms > 0 ? 0 : options.visits,
            options.movetime_ms};
  };
  std::vector<RatedMatch> matches;
  const auto watch = [&](std::span<const MatchGame> /*games*/) {
    return resources.observer.keep_going([&] {
      return fmt::format("rating {} networks: {}%", count,
                         200 * std::ssize(matches) / count / (count - 1));
    });
  };
  for (int one = 1; one < count; ++one) {
    for (int other = 0; other < one; ++other) {
      const Pairing pairing{.rules = base.rules,
                            .a = seat(one),
                            .b = seat(other),
                            .max_plies = base.self_play.max_plies};
      const MatchSummary match =
          summarise(GameStore(options.folder / "matches")
                        .play(pairing, 2 * pairs, resources.device, resources.threads, watch));
      resources.observer.throw_if_stopped();
      matches.push_back(
          {one, other, match.as_white, match.as_black, match.effective_games / match.games});
    }
  }
  return fit_ratings(matches).ratings;
}

std::vector<Contrast> settings_against_base(std::span<const Rating> networks, int seeds) {
  std::vector<double> elos;
  double margins = 0;
  for (const Rating& network : networks) {
    elos.push_back(network.elo);
    margins += network.interval[1] - network.elo;
  }
  // The first is the mark that the others are measured from.
  return contrasts_with_first(elos, seeds, margins / static_cast<double>(elos.size() - 1));
}

}  // namespace

Json tune(std::span<const Candidate> candidates, const TuneOptions& options,
          const Resources& resources, const Warn& warn) {
  const int seeds = options.seeds;
  std::vector<Checkpoint> networks(candidates.size() * seeds);
  // Seed by seed, so that a slow spell of the machine falls on every setting alike.
  for (int seed = 0; seed < seeds; ++seed) {
    for (std::size_t i = 0; i < candidates.size(); ++i) {
      const Candidate& candidate = candidates[i];
      TrainingJob job{
          .run = RunDirectory(candidate.run_path(options.folder, seed), warn),
          .config = candidate.with_seed(seed),
          .title = fmt::format("Training {}, seed {} of {}.", candidate.name, seed + 1, seeds),
          .start_name = candidate.start_name,
          .distilled = options.folder / "starts"};
      if (candidate.start) job.start = [&] { return *candidate.start; };
      networks[i * seeds + seed] = job.finish(resources);
    }
  }
  const std::vector<Contrast> elos =
      settings_against_base(round_robin(networks, candidates[0].config, options, resources), seeds);

  Json settings;
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    std::vector<std::string> runs;
    double positions = 0;
    double seconds = 0;
    for (int seed = 0; seed < seeds; ++seed) {
      runs.push_back(candidates[i].run_path(options.folder, seed));
      positions += networks[i * seeds + seed].progress.positions_used / seeds;
      seconds += networks[i * seeds + seed].progress.total_seconds / seeds;
    }
    settings.push_back({{"setting", candidates[i].name},
                        {"elo", elos[i].mean},
                        {"elo_interval", elos[i].interval ? Json(*elos[i].interval) : Json()},
                        {"seed_elos", elos[i].values},
                        {"positions", std::llround(positions)},
                        {"seconds", seconds},
                        {"runs", runs}});
  }
  return {{"seeds", seeds}, {"settings", settings}};
}

}  // namespace tablut
