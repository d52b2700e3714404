#include "tools/arena/estimate.h"

#include <boost/math/distributions/students_t.hpp>
#include <boost/math/statistics/univariate_statistics.hpp>

#include <algorithm>
#include <cmath>
#include <functional>

namespace tablut {
namespace {

namespace statistics = boost::math::statistics;

double student_bound(double freedom, double level) {
  return quantile(boost::math::students_t(freedom), (1 + level) / 2);
}

/// Half the width of Student's interval for their mean, or 0 for a single value.
double student_margin(const std::vector<double>& values, double level) {
  const auto count = static_cast<double>(values.size());
  if (count == 1) return 0;
  return student_bound(count - 1, level) * std::sqrt(statistics::sample_variance(values) / count);
}

}  // namespace

Estimate::Estimate(const GamesByNetwork& networks) {
  for (const std::vector<ScoredGame>& games : networks) {
    double points = 0;
    for (const auto& [identity, half_points] : games) {
      games_.add(identity, 2 * half_points);
      points += half_points / 2.0;
    }
    network_means_.push_back(points / static_cast<double>(games.size()));
  }
}

Interval Estimate::interval(double level) const {
  const auto [low, high] = games_.interval(level);
  const double margin = student_margin(network_means_, level);
  return {std::clamp(mean() - margin, 0.0, low), std::clamp(mean() + margin, high, 1.0)};
}

std::vector<double> Estimate::plausible_values() const {
  constexpr int kLevels = 100;
  std::vector<double> values;
  for (int i = 0; i < kLevels; ++i) {
    for (const double end : interval((i + 0.5) / kLevels)) values.push_back(end);
  }
  return values;
}

Estimate share_of(GamesByNetwork networks, const std::vector<int>& half_points) {
  for (std::vector<ScoredGame>& games : networks) {
    for (ScoredGame& game : games)
      game.half_points = std::ranges::count(half_points, game.half_points) > 0 ? 2 : 0;
  }
  return Estimate(networks);
}

Interval difference_interval(const Estimate& after, const Estimate& before) {
  const double difference = after.mean() - before.mean();
  const auto reach = [](const Estimate& one, std::size_t end) {
    return one.games().interval()[end] - one.mean();
  };
  std::vector<double> differences = after.network_means();
  std::ranges::transform(differences, before.network_means(), differences.begin(), std::minus());
  const double margin = student_margin(differences, 0.95);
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

std::vector<Contrast> contrasts_with_first(std::span<const double> values, int size, double noise) {
  const double base = statistics::mean(values.begin(), values.begin() + size);
  std::vector<Contrast> groups;
  double squares = 0;
  for (; !values.empty(); values = values.subspan(size)) {
    Contrast& group = groups.emplace_back();
    for (const double value : values.first(size)) group.values.push_back(value - base);
    group.mean = statistics::mean(values.begin(), values.begin() + size) - base;
    squares += size * statistics::variance(group.values);
  }
  if (size == 1) return groups;
  const double freedom = static_cast<double>(groups.size()) * (size - 1);
  const double margin =
      std::max(student_bound(freedom, 0.95) * std::sqrt(2 * squares / freedom), noise) /
      std::sqrt(size);
  for (Contrast& group : std::span(groups).subspan(1))
    group.interval = {group.mean - margin, group.mean + margin};
  return groups;
}

}  // namespace tablut
