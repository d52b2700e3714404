#include "tools/experiments/balance/tables.h"

#include <fmt/format.h>

#include "core/notation.h"
#include "tools/experiments/balance/people.h"
#include "tools/experiments/balance/wording.h"

namespace tablut {
namespace {

std::vector<std::string> result_row(std::string label, const Endings& endings,
                                    const Estimate& score) {
  return {std::move(label),
          fmt::to_string(endings.games),
          fmt::to_string(score.games().distinct()),
          fmt::to_string(endings.white),
          fmt::to_string(endings.real_draws),
          fmt::to_string(endings.ply_limit),
          fmt::to_string(endings.black),
          describe(score)};
}

TextTable result_heading(const std::string& label) {
  return {{label, "Games", "Distinct", "White", "Draw", "Ply cap", "Black", "White's score"}};
}

/// That the variant in that place is ahead of the next, if there is one.
std::string ahead_of_next(const Ranking& ranking, std::size_t place) {
  if (place + 1 == ranking.order.size()) return "";
  return describe_probability(ranking.ahead[ranking.order[place]][ranking.order[place + 1]]);
}

}  // namespace

TextTable cell_table(const Findings& variant) {
  TextTable table = result_heading("Players");
  for (const Cell& cell : variant.cells)
    table.push_back(result_row(describe_fully(cell), cell.endings, cell.white_score));
  return table;
}

TextTable opening_table(std::span<const OpeningGroup> openings, const std::string& heading) {
  TextTable table = result_heading(heading);
  for (const auto& [moves, endings, score] : openings)
    table.push_back(result_row(to_string(moves), endings, score));
  return table;
}

TextTable fairness_table(std::span<const Findings> variants) {
  const Ranking ranking = rank_by_fairness(variants);
  const auto is_ranked = [&](std::size_t place) {
    return place < variants.size() && !variants[ranking.order[place]].headline().mostly_drawn();
  };
  TextTable table{{"Fairest first", "White's score", "Drawn", "Fairer than the next"}};
  for (std::size_t place = 0; place < variants.size(); ++place) {
    const Findings& variant = variants[ranking.order[place]];
    const Cell& cell = variant.headline();
    table.push_back({variant.name + (is_ranked(place) ? "" : " (mostly drawn, so not ranked)"),
                     describe(cell.white_score), percent(1 - cell.decisive_share.mean()),
                     is_ranked(place + 1) ? ahead_of_next(ranking, place) : ""});
  }
  return table;
}

TextTable decisiveness_table(std::span<const Findings> variants) {
  const Ranking ranking = rank_by_decisiveness(variants);
  TextTable table{{"Most decisive first", "Games won", "More so than the next"}};
  for (std::size_t place = 0; place < variants.size(); ++place) {
    const Findings& variant = variants[ranking.order[place]];
    table.push_back(
        {variant.name, describe(variant.headline().decisive_share), ahead_of_next(ranking, place)});
  }
  return table;
}

TextTable people_table(std::span<const Findings> variants) {
  TextTable table{{"White's score", "Between people", "By the program"}};
  for (const Findings& variant : variants) {
    if (const std::optional<PeopleScore> people = people_score(variant.rules))
      table.push_back({variant.name, describe(*people), describe(variant.headline().white_score)});
  }
  return table;
}

TextTable nearness_table(std::span<const Findings> variants) {
  const PeopleComparison comparison = compare_with_people(variants);
  const auto of_all = [&](int count) {
    return fmt::format("{} of {}", count, comparison.variants);
  };
  TextTable table{{"Players", "Points from people", "Within the margins", "Mostly drawn"}};
  for (const Nearness& one : comparison.strengths) {
    table.push_back({describe_fully(one.players), fmt::format("{:.1f}", 100 * one.distance),
                     of_all(one.agreeing), of_all(one.mostly_drawn)});
  }
  return table;
}

}  // namespace tablut
