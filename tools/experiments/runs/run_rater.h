#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "core/base/json.h"
#include "models/interface/device.h"
#include "tools/arena/rating_fit.h"
#include "tools/experiments/runs/scale.h"
#include "training/config/run_config.h"
#include "training/data/run_directory.h"

namespace tablut {

/// The rating games of two of a run's networks, which the run keeps. Fewer if `watch` ends them.
std::vector<MatchGame> play_rating_games(const RunDirectory& directory, const RunConfig& config,
                                         const Checkpoint& a, const Checkpoint& b, int games,
                                         Device device, int threads, const MatchWatcher& watch);

/// The JSON of `rate`, for matches at `visits` in a run that has come to `steps`. Its `conclusion`
/// says what training has gained.
Json ratings_json(std::span<const RatedMatch> matches, int visits, std::int64_t steps);

/// What a match of the checkpoint at `steps` against an `earlier` one says of training. Its
/// `verdict` is "improving", "levelled off", "weaker" or "unclear".
Json trend_json(const MatchSummary& match, std::int64_t steps, std::int64_t earlier);

/// Plays a run's checkpoints against each other, and against the shipped network. The results go
/// into its `ratings.jsonl` and `placings.jsonl`, which outlast the checkpoints. Only matches at
/// the config's visits count.
class RunRater {
 public:
  /// A match is dropped when this says no.
  using KeepGoing = std::function<bool()>;

  RunRater(RunDirectory directory, RunConfig config, Device device, int threads);

  /// Plays a match, and keeps it unless those two have met before. Nothing if it was stopped, or
  /// if one of them is damaged or thinned away.
  std::optional<MatchSummary> play(std::int64_t steps, std::int64_t opponent,
                                   const KeepGoing& keep_going);

  /// Plays a checkpoint against the two rated ones before it, unless it has met them.
  void rate(std::int64_t steps, const KeepGoing& keep_going);

  /// Places a checkpoint on the shipped network's scale, unless it has its place.
  void place(std::int64_t steps, const KeepGoing& keep_going);
  /// Plays the latest checkpoint against one from halfway, to see whether training still pays.
  void test_trend(const KeepGoing& keep_going);

  [[nodiscard]] RatingTable table() const { return fit_ratings(matches_); }
  [[nodiscard]] Json json() const;

 private:
  void keep(const RatedMatch& match);
  [[nodiscard]] bool have_met(std::int64_t steps, std::int64_t opponent) const;

  RunDirectory directory_;
  RunConfig config_;
  Device device_;
  int threads_;

  std::vector<RatedMatch> matches_;
  Scale scale_;
  /// By the checkpoints' steps.
  std::map<std::int64_t, Json> placings_;
  Json trend_;
};

/// Up to `count` of `steps` after the first, about evenly spaced, and ending with the last.
std::vector<std::int64_t> spread_out(const std::vector<std::int64_t>& steps, int count);

}  // namespace tablut
