#pragma once

#include <string>
#include <vector>

#include "tools/experiments/balance/findings.h"

namespace tablut {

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
  /// Its variants are one rule set, after different first moves.
  bool compares_openings = false;

  /// As `docs/studies.md` describes it. The page, the chart and the terminal show only this.
  [[nodiscard]] Json json() const;
  /// A row for each game.
  [[nodiscard]] std::string csv() const;
};

}  // namespace tablut
