#pragma once

#include <string>
#include <vector>

#include "tools/experiments/balance/findings.h"
#include "tools/experiments/fair/search.h"
#include "tools/experiments/fair/selection.h"
#include "tools/report/page.h"

// What a search found, and the plain text that the terminal and the page both show of it.
namespace tablut {

struct SearchReport {
  FairSearch search;
  Selection selection;
  /// The study behind the selection's finals.
  BalanceReport finals;

  [[nodiscard]] const RulesCandidate& candidate_of(const Placing& placing) const {
    return search.candidates[placing.candidate];
  }
  [[nodiscard]] Fairness fairness_of(const Placing& placing) const {
    return placing.standing.fairness(search.tolerance);
  }
  /// Of the finals: the one with the fewest changes among those shown to be fair, or else the one
  /// with the most merit.
  [[nodiscard]] const Placing& best() const;
};

std::string conclusion_of(const SearchReport& report);
/// The final study's warnings about the best.
std::vector<std::string> warnings_about(const SearchReport& report);

TextTable finals_table(const SearchReport& report);
TextTable round_table(const SearchReport& report, std::size_t round);

}  // namespace tablut
