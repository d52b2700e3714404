#include "tools/experiments/balance/report_page.h"

#include <fmt/format.h>

#include "core/base/counted.h"
#include "core/notation.h"
#include "tools/experiments/balance/remarks.h"
#include "tools/experiments/balance/summary_chart.h"
#include "tools/experiments/balance/tables.h"
#include "tools/experiments/balance/wording.h"
#include "tools/report/board_picture.h"
#include "tools/report/chart.h"

namespace tablut {
namespace {

constexpr const char* kOnScores =
    "White's score counts a win as 1 and a draw as ½, so 50% is fair. A ply is one side's move. "
    "Visits and nodes measure how far a player looks ahead.";
constexpr const char* kOnIntervals =
    "Figures in brackets are 95% intervals. Games that repeat, even mirrored, widen them. So do "
    "networks that were trained alike and yet disagree; only the intervals of openings and pieces "
    "leave that out.";
constexpr const char* kOnPieces =
    "A piece's worth is how much worse its side did in games where it was lost. Players who are "
    "losing also lose pieces, so this is an association, not a price.";
constexpr const char* kOnEngines =
    "These are the results of engines at a stated strength. They are not those of perfect play, "
    "nor of people.";
constexpr const char* kKeyToFairness =
    "A fair variant scores 50%. Drawn includes the games that were cut off. The last column is the "
    "probability that a variant's true score is nearer to 50% than that of the one below it.";
constexpr const char* kKeyToMatrix =
    "Each figure is the probability that the row's variant is fairer than the one with the "
    "column's number. Near 50%, the games do not tell them apart.";
constexpr const char* kKeyToDecisiveness =
    "Games won are those that either side won. The last column is the probability that a variant "
    "truly has more of them than the one below it.";
constexpr const char* kKeyToNearness =
    "The mean distance between the program's scores and people's, and the rule sets in which "
    "chance "
    "could explain it. Picking the nearest of several strengths flatters it a little.";
constexpr const char* kKeyToCells =
    "White and Black count their wins. Distinct games differ by more than a mirror image.";

/// `name` gives each cell's label. Nothing is drawn for fewer than two cells.
std::string trend_chart(const Trend& trend, Chart chart, std::string (*name)(const Cell&)) {
  if (trend.cells.size() < 2) return "";
  Series won{"White wins", kGold, {}};
  Series lost{"Black wins", kPurple, {}};
  Series score{"White's score, %", kBlue, {}};
  for (const Cell* cell : trend.cells) {
    const auto x = static_cast<double>(chart.x_names.size());
    const auto [low, high] = cell->white_score.interval();
    chart.x_names.push_back(name(*cell));
    won.points.push_back({x, 100 * cell->endings.share(cell->endings.white)});
    lost.points.push_back({x, 100 * cell->endings.share(cell->endings.black)});
    score.points.push_back({x, 100 * cell->white_score.mean(), Interval{100 * low, 100 * high}});
  }
  chart.series = {won, lost, score};
  chart.y_top = 100;
  return to_html(chart);
}

std::string trend_charts(const Findings& variant) {
  const auto visits = [](const Cell& cell) { return fmt::to_string(cell.visits()); };
  return trend_chart(variant.trend(Purpose::kStrength),
                     {"Over search strength", "visits a move", {}, "The finished networks."},
                     visits) +
         trend_chart(variant.trend(Purpose::kTraining),
                     {"Over training",
                      "share of the training steps",
                      {},
                      fmt::format("Earlier checkpoints, at {}.", describe(variant.level()))},
                     [](const Cell& cell) { return percent(cell.training_share); }) +
         trend_chart(variant.trend(Purpose::kReference),
                     {"By alphabeta", "nodes a move", {}, "A fixed engine that uses no network."},
                     visits) +
         trend_chart(variant.trend(Purpose::kOdds),
                     {"At search odds",
                      "White's visits : Black's",
                      {},
                      "The sides are level where the score crosses 50%."},
                     [](const Cell& cell) {
                       return fmt::format("{}:{}", cell.white_visits, cell.black_visits);
                     });
}

std::string length_chart(const GameFacts& facts) {
  Series ended{"games that have ended, %", kBlue, {}};
  for (int share = 0; share <= 100; share += 2)
    ended.points.push_back({static_cast<double>(facts.length_at(share / 100.0)), 1.0 * share});
  return to_html({.title = "Game lengths",
                  .x_label = "plies",
                  .series = {ended},
                  .caption = fmt::format("Half end within {}.", plies_text(facts.length_at(0.5)))});
}

std::string boards(const Findings& findings) {
  const Variant variant(findings.rules);
  const GameFacts& facts = findings.facts;
  const auto heat = [&](std::string_view title, const HeatMap& map, Reason reason) {
    const int games = findings.headline().endings.reasons[static_cast<std::size_t>(reason)];
    if (games == 0) return std::string();
    return html_figure(title, heat_picture(variant, map),
                       fmt::format("In percent of {}, spread over the mirror images.",
                                   counted(games, "such game")));
  };
  const std::vector<Move>& line = facts.main_lines.front().moves;
  return html_figure("The start, and the main line", board_picture(variant, variant.start(), line),
                     to_string(line)) +
         heat("Where the king escapes", facts.escapes, Reason::kEscape) +
         heat("Where the king falls", facts.falls, Reason::kKingCaptured);
}

std::string variant_section(const Findings& variant) {
  const GameFacts& facts = variant.facts;
  constexpr std::size_t kMostFirstMoves = 12;
  const std::span first_moves =
      std::span(facts.first_moves).first(std::min(kMostFirstMoves, facts.first_moves.size()));
  return html_element("h2", variant.name) +
         fmt::format("<p>{} Rules: {}.</p>", html_element("strong", verdict_of(variant)),
                     html_escaped(describe(variant.rules))) +
         html_warnings(warnings_about(variant)) + html_table(cell_table(variant)) +
         html_note(kKeyToCells) + html_element("h3", "What the games show") +
         html_note("At " + describe(variant.headline()) + ", unless it says otherwise.") +
         html_list(remarks_on(variant)) + html_grid(boards(variant)) +
         html_table(opening_table(first_moves, "First move")) +
         html_table(opening_table(facts.main_lines, "Main line")) +
         html_grid(trend_charts(variant) + length_chart(facts));
}

/// Every pair of the fairest variants, as many as a printed page has room for.
std::string fairness_matrix(std::span<const Findings> variants) {
  constexpr std::size_t kMostColumns = 7;
  Ranking ranking = rank_by_fairness(variants);
  std::vector<std::size_t>& order = ranking.order;
  std::erase_if(order, [&](std::size_t i) { return variants[i].headline().mostly_drawn(); });
  order.resize(std::min(kMostColumns, order.size()));
  if (order.size() <= 2) return "";
  TextTable table{{"Probability of being fairer"}};
  for (const std::size_t one : order) {
    const std::size_t place = table.size();
    table.front().push_back(fmt::format("than {}", place));
    table.push_back({fmt::format("{}. {}", place, variants[one].name)});
    for (const std::size_t other : order)
      table.back().push_back(one == other ? "" : describe_probability(ranking.ahead[one][other]));
  }
  return html_table(table) + html_note(kKeyToMatrix);
}

std::string comparison(std::span<const Findings> variants) {
  if (variants.size() < 2) return "";
  return html_element("h2", "The variants compared") + html_table(fairness_table(variants)) +
         html_note(kKeyToFairness) + fairness_matrix(variants) +
         html_table(decisiveness_table(variants)) + html_note(kKeyToDecisiveness);
}

std::string beside_people(std::span<const Findings> variants) {
  const TextTable scores = people_table(variants);
  if (scores.size() == 1) return "";
  const bool some_counted = compare_with_people(variants).variants > 0;
  const std::string conclusion = conclusion_on_people(variants);
  std::string html = html_element("h2", "Beside what people score");
  if (!conclusion.empty()) html += html_element("p", conclusion);
  html += html_table(scores) +
          html_note(fmt::format("The program is at {}. Each variant's remarks have any caveat. {}",
                                describe(variants.front().headline()),
                                some_counted ? kPeopleSources : ""));
  if (!conclusion.empty()) html += html_table(nearness_table(variants)) + html_note(kKeyToNearness);
  return html;
}

std::string method(const BalanceReport& report) {
  const MeasureOptions& options = report.options;
  const std::string games = fmt::format(
      "Every game was played for this report, from the rules' own start. Its moves were drawn from "
      "the search for {}, and the rest are best play. A game that reached {} was cut "
      "off: it scores as a draw, and is listed apart, under the ply cap.",
      plies_text(options.sampled_plies), plies_text(options.max_plies));
  const std::string trends = fmt::format(
      "A trend counts as settled unless its last step, or its last two in one direction, move the "
      "score by more than {} points. It may still move with much stronger players.",
      100 * Trend::kSettledStep);
  return html_element("h2", "How to read this") +
         html_list(std::vector<std::string>{kOnScores, games, kOnIntervals, trends, kOnPieces,
                                            kOnEngines});
}

}  // namespace

std::string report_page(const BalanceReport& report) {
  std::vector<std::string> notes = report.notes;
  if (report.variants.size() < report.planned_variants) {
    notes.push_back(fmt::format("Unfinished: this has {} of the {} variants.",
                                report.variants.size(), report.planned_variants));
  }
  for (const Findings& variant : report.variants) {
    if (variant.headline().mostly_drawn()) {
      notes.push_back(fmt::format(
          "Most games of “{}” were drawn, so its score is no sign of fairness.", variant.name));
    }
  }
  if (std::ranges::any_of(report.variants, [](const Findings& variant) {
        return variant.trend(Purpose::kStrength).settled() == false ||
               variant.trend(Purpose::kTraining).settled() == false;
      })) {
    notes.emplace_back("Not every score has settled: see the warnings below.");
  }
  std::string html = html_warnings(notes) + html_element("p", report.networks);
  html += html_figure(
      "Who wins", summary_html(report.variants),
      fmt::format("{} of each variant, at {} a move.", counted(report.options.games, "game"),
                  counted(report.options.visits.back(), "visit")));
  html += comparison(report.variants) + beside_people(report.variants);
  for (const Findings& variant : report.variants) html += variant_section(variant);
  return html_page(report.title, conclusion_of(report.variants), html + method(report));
}

}  // namespace tablut
