#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <vector>

#include "tools/arena/statistics.h"

namespace tablut {

/// A game as a piece of evidence.
struct Trial {
  /// Equal for games that are the same, which therefore have the same points.
  std::uint64_t identity;
  int half_points;  ///< 0, 1 or 2.
};

/// A mean score from 0 to 1, and how well it is known.
///
/// A game that comes again is no new evidence: a slightly different player might decide that one
/// line the other way, every time. So n games, of which the distinct ones were played m times each,
/// count as n² / Σm² (Kish's effective sample size). With several networks, the interval also
/// covers Student's t interval for the mean of their scores.
class Estimate {
 public:
  /// `networks` has the trials of each. None is empty.
  explicit Estimate(std::span<const std::vector<Trial>> networks);

  [[nodiscard]] double mean() const { return mean_; }
  /// The 95% interval.
  [[nodiscard]] Interval interval() const { return interval(0.95); }
  /// The same for these very networks: it leaves out the luck of training.
  [[nodiscard]] Interval games_interval() const { return score_interval(counts_); }

  [[nodiscard]] int distinct() const { return distinct_; }
  [[nodiscard]] double effective_games() const { return effective_games_; }
  [[nodiscard]] const std::vector<double>& network_means() const { return network_means_; }

  /// Equally plausible values of the truth: the ends of the intervals at evenly spaced levels.
  [[nodiscard]] std::vector<double> plausible_values() const;

 private:
  [[nodiscard]] Interval interval(double level) const;

  double mean_ = 0;
  int distinct_ = 0;
  double effective_games_ = 0;
  PairCounts counts_{};
  std::vector<double> network_means_;
};

/// The share of the trials that have any of those half points.
Estimate share_of(std::vector<std::vector<Trial>> networks, std::initializer_list<int> half_points);

/// The 95% interval for `after` less `before`, whose networks correspond. It joins their intervals
/// for the games (Newcombe's method), and covers Student's t interval for the networks'
/// differences.
Interval difference_interval(const Estimate& after, const Estimate& before);

/// The probability that a value drawn from `one` is below one drawn from `other`. Ties count half.
double probability_below(std::span<const double> one, std::span<const double> other);

}  // namespace tablut
