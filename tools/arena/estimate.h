#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "tools/arena/score_sample.h"

// Estimates over several networks that were trained alike, which cover the luck of training too.
namespace tablut {

struct ScoredGame {
  std::uint64_t identity;
  int half_points;  ///< 0, 1 or 2.
};

/// A list for each network. None is empty.
using GamesByNetwork = std::vector<std::vector<ScoredGame>>;

/// A mean score from 0 to 1, and how well it is known.
class Estimate {
 public:
  explicit Estimate(const GamesByNetwork& networks);

  [[nodiscard]] double mean() const { return games_.mean(); }
  /// That of the games, widened to cover Student's t interval for the mean of the networks' scores.
  [[nodiscard]] Interval interval(double level = 0.95) const;
  /// All of them, pooled. Their interval holds for these very networks.
  [[nodiscard]] const ScoreSample& games() const { return games_; }
  [[nodiscard]] const std::vector<double>& network_means() const { return network_means_; }

  /// Equally plausible values of the truth: the ends of the intervals at evenly spaced levels.
  [[nodiscard]] std::vector<double> plausible_values() const;

 private:
  ScoreSample games_;
  std::vector<double> network_means_;
};

/// The share of the games that have any of those half points.
Estimate share_of(GamesByNetwork networks, const std::vector<int>& half_points);

/// The 95% interval for `after` less `before`, whose networks correspond. It joins their intervals
/// for the games (Newcombe's method), and covers Student's t interval for the networks'
/// differences.
Interval difference_interval(const Estimate& after, const Estimate& before);

/// The probability that a value drawn from `one` is below one drawn from `other`. Ties count half.
double probability_below(std::span<const double> one, std::span<const double> other);

/// A group of values, less the mean of the first group.
struct Contrast {
  std::vector<double> values;
  double mean = 0;
  /// 95%. Nothing for the first group, or for groups of one.
  std::optional<Interval> interval;
};

/// `values` are in groups of `size`. The intervals are Student's, for a difference of two means.
/// They take the scatter to be the same in every group, so that small groups can estimate it.
/// `noise` is the 95% margin with which a difference of two values was measured. Values that
/// happen to agree give no narrower an interval than that allows.
std::vector<Contrast> contrasts_with_first(std::span<const double> values, int size, double noise);

}  // namespace tablut
