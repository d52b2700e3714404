#include "tools/experiments/tune/trial.h"

#include <fmt/format.h>

#include "training/data/run_checkpoints.h"
#include "training/whole_run.h"

namespace tablut {
namespace {

/// Seed by seed, so that a slow spell of the machine falls on every setting alike.
void train_all(std::span<const Candidate> candidates, const TrialOptions& options,
               Onlooker& onlooker) {
  for (int seed = 0; seed < options.seeds; ++seed) {
    for (const Candidate& candidate : candidates) {
      const RunDirectory run(candidate.run_path(options.folder, seed), options.warn);
      if (training_left(run, candidate.with_seed(seed)) == 0) continue;
      onlooker.announce(
          fmt::format("Training {}, seed {} of {}.", candidate.name, seed + 1, options.seeds));
      train_network(run, candidate.with_seed(seed), options.device, options.threads, onlooker);
    }
  }
}

}  // namespace

std::vector<TrialResult> run_trial(std::span<const Candidate> candidates,
                                   const TrialOptions& options, Onlooker& onlooker) {
  train_all(candidates, options, onlooker);

  const RunConfig& base = candidates.front().config;
  const Variant variant(base.rules);
  PlayerSpec spec = options.player;
  spec.kind = PlayerSpec::Kind::kMcts;
  if (spec.visits == 0 && spec.movetime_ms == 0) spec.visits = 32;
  std::vector<TrialResult> results;
  std::vector<Contestant> players;
  for (const Candidate& candidate : candidates) {
    TrialResult& result = results.emplace_back();
    for (int seed = 0; seed < options.seeds; ++seed) {
      result.runs.push_back(candidate.run_path(options.folder, seed));
      const Checkpoint last =
          read_latest_checkpoint(RunDirectory(result.runs.back(), options.warn));
      result.positions += last.progress.positions_used / options.seeds;
      result.seconds += last.progress.total_seconds / options.seeds;
      players.push_back(
          make_contestant(spec, make_evaluator(variant, last.weights, options.device)));
    }
  }
  const MatchOptions match{
      .games = options.games, .max_plies = base.self_play.max_plies, .threads = options.threads};
  const auto elos = rate_pool(players, variant, match, [&](double done) {
    return onlooker.keep_going(
        [&] { return fmt::format("rating {} networks: {:.0f}%", players.size(), 100 * done); });
  });
  onlooker.throw_if_stopped();
  const std::vector<Contrast> gains = contrasts_with_first(elos.value(), options.seeds);
  for (std::size_t i = 0; i < gains.size(); ++i) results[i].gain = gains[i];
  return results;
}

}  // namespace tablut
