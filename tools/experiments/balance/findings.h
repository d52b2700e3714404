#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "tools/experiments/balance/cell.h"
#include "tools/experiments/balance/game_facts.h"
#include "tools/experiments/balance/measure_options.h"
#include "tools/experiments/balance/study.h"

namespace tablut {

/// How many times more visits the other side needs, to score as well as `favourite`.
struct LevelOdds {
  Side favourite;
  /// Nothing unless the score crosses one half, and stays across.
  std::optional<double> ratio;
  /// The favourite is clearly ahead at all shorter odds than `low`, and clearly behind at all
  /// longer ones than `high`. Each is nothing if it lies beyond the longest odds that were played.
  std::optional<double> low;
  std::optional<double> high;
  double longest;
  /// Whether the score crosses one half and comes back.
  bool wavers = false;
};

/// What networks that were trained for one side alone added to that side's score.
struct Challenge {
  Side side;
  double gain;
  Interval interval;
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
  /// What each of those was trained for, if the budget is in positions.
  std::int64_t positions = 0;
  /// The networks that they began from.
  std::set<std::string> began_from;

  /// The finished networks at their most visits.
  [[nodiscard]] const Cell& headline() const;
  /// The trends over training and over odds include the finished networks' level cell.
  [[nodiscard]] Trend trend(Purpose purpose) const;
  [[nodiscard]] std::optional<LevelOdds> level_odds() const;
  [[nodiscard]] std::optional<Challenge> challenge() const;
  /// The finished networks at the middle visits.
  [[nodiscard]] const Cell& level() const;
};

/// The longer side's visits over the other's.
double odds_of(const Pairing& pairing);

/// Variants in order of merit, by their headline cells.
struct Ranking {
  std::vector<std::size_t> order;
  /// `[a][b]` is the probability that variant `a` truly is ahead of `b`.
  std::vector<std::vector<double>> ahead;
};

/// By the distance of White's score from one half, but with those that are mostly drawn last.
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
  /// The study's.
  std::vector<std::string> notes{};  // NOLINT(*-redundant-member-init): so it may be left out.
};

}  // namespace tablut
