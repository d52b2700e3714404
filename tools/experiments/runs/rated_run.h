#pragma once

#include <optional>
#include <span>
#include <string>

#include "tools/experiments/observer.h"
#include "tools/experiments/runs/run_rater.h"
#include "tools/experiments/runs/training_summary.h"

namespace tablut {

struct StintResult {
  TrainingSummary summary;
  /// The last network's match against the run's first. Nothing if it was stopped.
  std::optional<MatchSummary> against_start;
  /// As `rate` gives them.
  Json ratings;
};

/// What `tablut run` does: self-play and training together, with ratings and a report.
class RatedRun {
 public:
  /// Claims the run and loads its window, which can be slow but leaves nothing to save.
  RatedRun(const RunDirectory& directory, const RunConfig& config, Device device, int threads);

  /// Makes the config the run's own, and works through one stint. It saves even if it is stopped.
  StintResult train(Observer& observer);

 private:
  void play_and_train(Observer& observer);
  void write_report() const;

  RunDirectory directory_;
  RunConfig config_;
  Device device_;
  int threads_;
  Trainer trainer_;
  Checkpoint first_;
  RunRater rater_;
};

/// Rates so many of a run's checkpoints, evenly spaced, and brings its report up to date.
/// Gives RunRater::json().
Json rate_run(const RunDirectory& directory, const RunConfig& config, int checkpoints,
              const Resources& resources);

/// Places each model, or each run's latest, on the shipped network's scale.
/// Gives Scale::json(), with the `rules` and the `models`' places.
Json rate_models(std::span<const std::string> names, const Rules& rules,
                 const RatingOptions& options, std::int64_t seed, const Warn& warn,
                 const Resources& resources);

}  // namespace tablut
