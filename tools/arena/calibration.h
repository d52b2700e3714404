#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "core/base/json.h"
#include "tools/arena/match.h"
#include "tools/arena/score_sample.h"

// Whether a network's chances come true.
namespace tablut {

/// The games in which the side that was ahead was ever given a score in some range. Each counts
/// once for a range, at the first such position, so that its cases are independent.
struct ForecastBand {
  float least;
  float most;
  double total_forecast = 0;
  ScoreSample scores{};  // NOLINT(*-redundant-member-init): so it may be left out.
};

using Calibration = std::array<ForecastBand, 3>;

/// Searches the positions of the games with so many `visits`, from the ply `skip` on, and sharpens
/// by `power`. A proved one is no forecast. `keep_going` is told how many games are done.
Calibration calibration_of(const Variant& variant, std::shared_ptr<Evaluator> evaluator,
                           float power, std::span<const MatchGame> games, int skip, int visits,
                           int threads, const std::function<bool(std::size_t)>& keep_going);

/// For each band with a game: `range`, `games`, `forecast`, `score` and `interval`.
Json calibration_json(const Calibration& calibration);

}  // namespace tablut
