#include "tools/experiments/balance/pace.h"

#include <cmath>

#include "core/base/counted.h"
#include "core/base/stopwatch.h"
#include "models/families.h"
#include "tools/experiments/balance/measurer.h"

namespace tablut {
namespace {

/// Has the player open a few games on each thread, for long enough to be timed.
double seconds_per_unit(const PlayerSpec& spec, const std::shared_ptr<Evaluator>& network,
                        const Variant& variant, int games, int threads) {
  constexpr int kPlies = 6;
  const Contestant player = make_contestant(spec, network, kPlies);
  const Stopwatch clock;
  play_match(player, player, {Game(variant)},
             {.games = games * threads, .max_plies = kPlies, .threads = threads},
             [](auto /*games*/) { return true; });
  return clock.seconds() / (games * threads * kPlies * spec.visits);
}

}  // namespace

Pace::Pace(const Architecture& architecture, Device device, int threads) {
  const Variant variant{Rules()};
  PlayerSpec spec;
  spec.kind = PlayerSpec::Kind::kMcts;
  spec.visits = 32;
  seconds_per_visit_ = seconds_per_unit(
      spec, make_evaluator(variant, random_weights(architecture, 1), device), variant, 16, threads);
  spec.kind = PlayerSpec::Kind::kAlphaBeta;
  spec.visits = 10'000;
  seconds_per_node_ = seconds_per_unit(spec, nullptr, variant, 1, threads);
}

double Pace::seconds_for(const Conditions& cell, int games) const {
  // A typical game's, less what the cache and the kept trees save.
  constexpr double kPlies = 45;
  const double effort = games * kPlies * (cell.white_visits + cell.black_visits) / 2;
  return effort * (cell.purpose == Purpose::kReference ? seconds_per_node_ : seconds_per_visit_);
}

double seconds_of_play(const Pace& pace, std::vector<Conditions> left,
                       const MeasureOptions& options) {
  if (!left.empty())
    std::ranges::copy(odds_ladder(options, Side::kWhite), std::back_inserter(left));
  double seconds = 0;
  for (const Conditions& cell : left) seconds += pace.seconds_for(cell, options.games);
  return seconds;
}

std::string duration_text(double seconds) {
  if (seconds < 100) return counted(std::lround(seconds), "second");
  return seconds < 6000 ? counted(std::lround(seconds / 60), "minute")
                        : counted(std::round(seconds / 360) / 10, "hour");
}

}  // namespace tablut
