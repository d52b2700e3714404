#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/variant.h"
#include "models/interface/device.h"
#include "tools/arena/rating_fit.h"
#include "training/config/run_config.h"
#include "training/data/run_directory.h"

namespace tablut {

/// Plays a run's checkpoints against each other, and keeps the results in its `ratings.jsonl`.
/// Only matches at the config's visits count. Everything happens on the calling thread's time.
class RunRater {
 public:
  /// A match is dropped when this says no.
  using KeepGoing = std::function<bool()>;

  RunRater(RunDirectory directory, const RunConfig& config, Device device, int threads);

  /// Plays a match, and keeps it unless those two have met before. Nothing if it was stopped, or
  /// if one of them is damaged or thinned away.
  std::optional<MatchSummary> play(std::int64_t steps, std::int64_t opponent,
                                   const KeepGoing& keep_going);

  /// Plays a checkpoint against the two rated ones before it, unless it has met them.
  void rate(std::int64_t steps, const KeepGoing& keep_going);

  [[nodiscard]] RatingTable table() const { return fit_ratings(matches_); }
  /// What the matches so far say of the training, in a sentence or two.
  [[nodiscard]] std::string gain() const;

 private:
  void keep(const RatedMatch& match);
  [[nodiscard]] bool have_met(std::int64_t steps, std::int64_t opponent) const;
  [[nodiscard]] bool has_played(std::int64_t steps) const;

  RunDirectory directory_;
  RunConfig config_;
  Variant variant_;
  Device device_;
  int threads_;

  std::vector<RatedMatch> matches_;
};

/// Up to `count` of `steps` after the first, about evenly spaced, and ending with the last.
std::vector<std::int64_t> spread_out(const std::vector<std::int64_t>& steps, int count);

}  // namespace tablut
