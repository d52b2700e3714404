#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "tools/arena/statistics.h"

namespace tablut {

/// The sequential probability ratio test between two Elo differences, on pairs of games. It is the
/// generalised test: it assumes nothing about draws or about the sides.
class Sprt {
 public:
  enum class Verdict : std::uint8_t { kLower, kHigher };

  /// Each wrong verdict has this chance, if one of the two differences is the true one.
  static constexpr double kErrorRate = 0.05;

  /// Throws InputError unless `lower_elo` is below `higher_elo`.
  Sprt(double lower_elo, double higher_elo);

  /// Takes A's quarters of a pair's points, from 0 to 4. Pairs after the verdict change nothing.
  /// They must come in the order in which they were started, or short games would count first.
  void add_pair(int quarters);

  /// Takes the new pairs among a match's games so far. A pair that repeats another move for move
  /// is no evidence, and players with no randomness give nothing else once the openings run out.
  void follow(std::span<const MatchGame> games);
  /// How many of the match's games it has taken; it takes none after the verdict.
  [[nodiscard]] std::size_t games_taken() const { return games_taken_; }
  /// Whether it has a verdict, or the match only repeats itself.
  [[nodiscard]] bool finished() const;

  [[nodiscard]] std::optional<Verdict> verdict() const;
  /// The log-likelihood ratio, and the size at which it decides.
  [[nodiscard]] double evidence() const { return evidence_; }
  [[nodiscard]] static double bound();

 private:
  double lower_score_;
  double higher_score_;
  PairCounts pairs_{};
  double evidence_ = 0;
  std::size_t games_taken_ = 0;
  std::set<std::pair<std::vector<Move>, std::vector<Move>>> pairs_seen_;
  int repeats_in_a_row_ = 0;
};

}  // namespace tablut
