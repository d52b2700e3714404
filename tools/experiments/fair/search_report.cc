#include "tools/experiments/fair/search_report.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/counted.h"
#include "tools/experiments/balance/remarks.h"
#include "tools/experiments/balance/wording.h"

namespace tablut {
namespace {

std::string describe_score(const Standing& standing) {
  return describe(standing.white_score, standing.score_interval);
}

TextTable placing_table(const SearchReport& report, std::span<const Placing> placings,
                        const std::string& heading) {
  TextTable table{{heading, "Weaker side wins", "White's score", "Drawn"}};
  for (const Placing& placing : placings) {
    const Standing& standing = placing.standing;
    table.push_back(
        {report.candidate_of(placing).name + (placing.candidate == 0 ? ", unchanged" : ""),
         describe(standing.merit, standing.merit_interval), describe_score(standing),
         percent(standing.drawn)});
  }
  return table;
}

}  // namespace

const Placing& SearchReport::best() const {
  return *std::ranges::min_element(selection.finals, {}, [&](const Placing& placing) {
    const bool fair = fairness_of(placing) == Fairness::kFair;
    return fair ? candidate_of(placing).changes : search.screen.changes + 1;
  });
}

std::string conclusion_of(const SearchReport& report) {
  const Placing& best = report.best();
  const std::string& base = report.search.candidates.front().name;
  const std::string& name = report.candidate_of(best).name;
  const std::string figures =
      fmt::format("at {}, White scores {}, and {} of the games are drawn",
                  counted(report.search.study.measure.visits.back(), "visit"),
                  describe_score(best.standing), percent(best.standing.drawn));
  const Fairness fairness = report.fairness_of(best);
  if (best.candidate == 0 && fairness == Fairness::kFair)
    return fmt::format("No change is needed to make {} fair: {}.", base, figures);
  const std::string unchanged = fmt::format(
      " Unchanged, White scores {}.",
      describe_score(
          std::ranges::find(report.selection.finals, 0U, &Placing::candidate)->standing));
  if (fairness == Fairness::kFair) {
    return fmt::format("The smallest change that was shown to make {} fair is “{}”: {}.{}", base,
                       name, figures, unchanged);
  }
  const std::string none = fmt::format("No change was shown to make {} fair.", base);
  if (best.candidate == 0) return fmt::format("{} It did best as it is: {}.", none, figures);
  return fmt::format(
      "{} The best was “{}”{}: {}.{}", none, name,
      fairness == Fairness::kUnsure ? ", which more seeds and games may yet show to be" : "",
      figures, unchanged);
}

std::vector<std::string> warnings_about(const SearchReport& report) {
  const Rules& best = report.candidate_of(report.best()).rules;
  return warnings_about(*std::ranges::find(report.finals.variants, best, &NamedRules::rules));
}

TextTable finals_table(const SearchReport& report) {
  const std::vector<Placing>& finals = report.selection.finals;
  TextTable table = placing_table(report, finals, "Measured afresh");
  table.front().emplace_back("Verdict");
  for (std::size_t i = 0; i < finals.size(); ++i)
    table[i + 1].emplace_back(
        kFairnessNames[static_cast<std::size_t>(report.fairness_of(finals[i]))]);
  return table;
}

TextTable round_table(const SearchReport& report, std::size_t round) {
  const auto& [rounds, finals] = report.selection;
  const std::vector<Placing>& next = round + 1 < rounds.size() ? rounds[round + 1] : finals;
  TextTable table = placing_table(report, rounds[round], fmt::format("Round {}", round + 1));
  table.front().emplace_back("Went on");
  for (std::size_t i = 0; i < rounds[round].size(); ++i) {
    const bool went_on =
        std::ranges::count(next, rounds[round][i].candidate, &Placing::candidate) > 0;
    table[i + 1].emplace_back(went_on ? "yes" : "no");
  }
  return table;
}

}  // namespace tablut
