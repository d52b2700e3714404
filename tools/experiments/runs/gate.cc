#include "tools/experiments/runs/gate.h"

#include <fmt/format.h>

#include "core/wording.h"
#include "tools/arena/match_report.h"
#include "tools/arena/sprt.h"
#include "tools/experiments/runs/run_rater.h"
#include "training/data/run_checkpoints.h"

namespace tablut {
namespace {

/// A rating's games tell only large differences apart.
constexpr int kTimesARatingsGames = 15;
/// The match ends early once it is clear that the difference is this large.
constexpr double kClearElo = 15;

}  // namespace

std::optional<GateMatch> gate_stint(const RunDirectory& directory, const RunConfig& config,
                                    Trainer& trainer, Device device, int threads,
                                    const std::function<bool()>& keep_going) {
  if (!trainer.stint_over()) return std::nullopt;
  const std::optional<std::int64_t> incumbent = trainer.incumbent();
  const std::optional<Checkpoint> earlier =
      incumbent ? try_checkpoint(directory, *incumbent) : std::nullopt;
  if (!earlier) {
    trainer.accept_stint();
    return std::nullopt;
  }

  Sprt test(-kClearElo, kClearElo);
  const std::vector<MatchGame> games =
      play_rating_games(directory, config, read_latest_checkpoint(directory), *earlier,
                        kTimesARatingsGames * config.rating.games, device, threads,
                        [&](std::span<const MatchGame> so_far) {
                          test.follow(so_far);
                          return keep_going() && !test.finished();
                        });
  if (!keep_going()) return std::nullopt;

  const GateMatch match{
      .steps = trainer.steps(), .incumbent = earlier->progress.steps, .summary = summarise(games)};
  if (match.passed()) {
    trainer.accept_stint();
  } else {
    trainer.reject_stint();
  }
  return match;
}

std::string describe(const GateMatch& match) {
  return fmt::format(
      "Against the network that this stint began with, the new one scored {}, so the run {}.",
      describe_score(match.summary),
      match.passed()
          ? "keeps it"
          : fmt::format("goes back to the earlier one. The new one is still there, as step {}",
                        with_commas(match.steps)));
}

}  // namespace tablut
