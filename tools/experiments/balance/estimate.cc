#include "tools/experiments/balance/estimate.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <numeric>
#include <unordered_map>

#include "tools/arena/student.h"

namespace tablut {
namespace {

double normal_bound(double level) {
  return boundary(0, 10, [&](double at) { return std::erf(at / std::numbers::sqrt2) < level; });
}

double standard_error(std::span<const double> values) {
  const auto count = static_cast<double>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return std::sqrt(squares / (count - 1) / count);
}

}  // namespace

Estimate::Estimate(std::span<const std::vector<Trial>> networks) {
  std::unordered_map<std::uint64_t, double> times_played;
  double games = 0;
  for (const std::vector<Trial>& trials : networks) {
    double points = 0;
    for (const auto& [identity, half_points] : trials) {
      ++times_played[identity];
      ++counts_[2UL * half_points];
      points += half_points / 2.0;
    }
    network_means_.push_back(points / static_cast<double>(trials.size()));
    games += static_cast<double>(trials.size());
    mean_ += points;
  }
  mean_ /= games;
  double squares = 0;
  for (const auto& [identity, times] : times_played) squares += times * times;
  distinct_ = static_cast<int>(times_played.size());
  effective_games_ = games * games / squares;
  for (double& count : counts_) count *= effective_games_ / games;
}

Interval Estimate::interval(double level) const {
  const auto [low, high] = score_interval(counts_, normal_bound(level));
  const int freedom = static_cast<int>(network_means_.size()) - 1;
  if (freedom == 0) return {low, high};
  const double margin = student_bound(freedom, level) * standard_error(network_means_);
  return {std::clamp(mean_ - margin, 0.0, low), std::clamp(mean_ + margin, high, 1.0)};
}

std::vector<double> Estimate::plausible_values() const {
  constexpr int kLevels = 100;
  std::vector<double> values;
  for (int i = 0; i < kLevels; ++i) {
    for (const double end : interval((i + 0.5) / kLevels)) values.push_back(end);
  }
  return values;
}

Estimate share_of(std::vector<std::vector<Trial>> networks,
                  std::initializer_list<int> half_points) {
  for (std::vector<Trial>& trials : networks) {
    for (Trial& trial : trials)
      trial.half_points = std::ranges::count(half_points, trial.half_points) > 0 ? 2 : 0;
  }
  return Estimate(networks);
}

Interval difference_interval(const Estimate& after, const Estimate& before) {
  const double difference = after.mean() - before.mean();
  const auto reach = [](const Estimate& one, std::size_t end) {
    return one.games_interval()[end] - one.mean();
  };
  std::vector<double> differences = after.network_means();
  std::ranges::transform(differences, before.network_means(), differences.begin(), std::minus());
  const int freedom = static_cast<int>(differences.size()) - 1;
  const double margin =
      freedom == 0 ? 0 : student_bound(freedom, 0.95) * standard_error(differences);
  const double down = std::max(margin, std::hypot(reach(after, 0), reach(before, 1)));
  const double up = std::max(margin, std::hypot(reach(after, 1), reach(before, 0)));
  return {std::max(-1.0, difference - down), std::min(1.0, difference + up)};
}

double probability_below(std::span<const double> one, std::span<const double> other) {
  std::vector<double> sorted(one.begin(), one.end());
  std::ranges::sort(sorted);
  std::ptrdiff_t halves = 0;
  for (const double value : other) {
    const auto ties = std::ranges::equal_range(sorted, value);
    halves += 2 * (ties.begin() - sorted.begin()) + std::ssize(ties);
  }
  return static_cast<double>(halves) / static_cast<double>(2 * one.size() * other.size());
}

}  // namespace tablut
