#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/balance/cell.h"
#include "tools/balance/game_facts.h"
#include "tools/balance/measure_options.h"
#include "tools/balance/study.h"

namespace tablut {

/// How many times more visits the other side needs, to score as well as `favourite`.
struct LevelOdds {
  Side favourite;
  /// Each is nothing if it lies beyond the longest odds that were played.
  std::optional<double> ratio;
  std::optional<double> low;
  std::optional<double> high;
  double longest;
};

/// White's score along a row of cells.
struct Trend {
  /// A trend still moves if its last step, or its last two in one direction, exceed this.
  static constexpr double kSettledStep = 0.05;

  std::vector<const Cell*> cells;

  /// The cell from which it has so moved, or null.
  [[nodiscard]] const Cell* moved_from() const;
  /// Nothing if there is no step, or if the games could hide one of three times that size.
  [[nodiscard]] std::optional<bool> settled() const;
};

/// All that is known of one variant.
struct Findings : NamedRules {
  /// `measured` is what Measurer gives.
  Findings(NamedRules variant, std::vector<Cell> measured, const MeasureOptions& options);

  std::vector<Cell> cells;
  int middle_visits;
  /// Of the headline cell.
  GameFacts facts;
  /// The folders of its networks, if it has its own.
  std::vector<std::string> runs;

  /// The finished networks at their most visits.
  [[nodiscard]] const Cell& headline() const;
  /// The trends over training and over odds include the finished networks' level cell.
  [[nodiscard]] Trend trend(Purpose purpose) const;
  [[nodiscard]] std::optional<LevelOdds> level_odds() const;
};

/// The longer side's visits over the other's.
double odds_of(const Pairing& pairing);

/// Variants in order of merit, by their headline cells.
struct Ranking {
  std::vector<std::size_t> order;
  /// `[a][b]` is the probability that variant `a` truly is ahead of `b`.
  std::vector<std::vector<double>> ahead;
};

/// By the distance of White's score from one half.
Ranking rank_by_fairness(std::span<const Findings> variants);
/// By the share of games that somebody won.
Ranking rank_by_decisiveness(std::span<const Findings> variants);

/// What a report is made from.
struct BalanceReport {
  std::string title;
  /// Where the networks come from, as a sentence.
  std::string networks;
  MeasureOptions options;
  std::vector<Findings> variants;
  /// Of the study; more than are here until it is done.
  std::size_t planned_variants = 1;
};

}  // namespace tablut
