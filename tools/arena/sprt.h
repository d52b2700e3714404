#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "tools/arena/statistics.h"

namespace tablut {

/// The sequential probability ratio test between two Elo differences, on pairs of games. It is the
/// generalised test: it assumes nothing about draws or about the sides.
class Sprt {
 public:
  enum class Hypothesis : std::uint8_t { kLower, kHigher };

  /// The chance of accepting the wrong one, if one of the two differences is the true one.
  static constexpr double kErrorRate = 0.05;

  /// Throws InputError unless `lower_elo` is below `higher_elo`.
  Sprt(double lower_elo, double higher_elo);

  /// Takes the new pairs among a match's games so far, until it accepts a hypothesis. They must be
  /// in the order in which they were started, or short games would count first.
  void follow(std::span<const MatchGame> games);
  [[nodiscard]] std::size_t games_taken() const { return 2UL * pairs_.size(); }
  /// Whether it has accepted one, or the match only repeats itself, as players with no randomness
  /// do once the openings run out.
  [[nodiscard]] bool finished() const;

  [[nodiscard]] std::optional<Hypothesis> accepted() const;
  /// The log-likelihood ratio, and the size at which it decides.
  [[nodiscard]] double evidence() const { return evidence_; }
  [[nodiscard]] static double bound();

 private:
  double lower_score_;
  double higher_score_;
  ScoreSample pairs_;
  double evidence_ = 0;
  int repeats_in_a_row_ = 0;
};

}  // namespace tablut
