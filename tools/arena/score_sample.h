#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <unordered_map>

#include "core/move.h"

namespace tablut {

using Interval = std::array<double, 2>;

/// Equal for lines of play that are the same, or mirror images of each other.
std::uint64_t identity_of(std::span<const Move> moves);

/// The scores of games, or of pairs of games. Every interval, test and rating discounts repeats
/// through this class.
///
/// A game that comes again is no new evidence: a slightly different player might decide that one
/// line the other way, every time. So n games, of which the distinct ones were played m times each,
/// count as n² / Σm² (Kish's effective sample size).
class ScoreSample {
 public:
  /// Takes a score in quarters, from 0 to 4. Returns whether its identity is new.
  bool add(std::uint64_t identity, int quarters);

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] int distinct() const { return static_cast<int>(times_seen_.size()); }

  /// This and the rest need a score to have been added.
  [[nodiscard]] double effective_size() const { return 1.0 * size_ * size_ / squares_; }
  [[nodiscard]] double mean() const;

  /// How much likelier the scores are under their own frequencies than under the likeliest
  /// distribution with that mean, as a logarithm (Owen 2001, "Empirical Likelihood").
  [[nodiscard]] double log_likelihood_ratio(double mean) const;

  /// The likelihood-ratio interval for the mean. It stays wide when a few games all end alike.
  [[nodiscard]] Interval interval(double level = 0.95) const;

 private:
  std::array<int, 5> counts_{};
  std::unordered_map<std::uint64_t, int> times_seen_;
  int size_ = 0;
  double squares_ = 0;
};

}  // namespace tablut
