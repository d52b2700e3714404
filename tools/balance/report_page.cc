#include "tools/balance/report_page.h"

#include <fmt/format.h>

#include "core/notation.h"
#include "tools/balance/summary_chart.h"
#include "tools/balance/wording.h"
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

std::string list_of(const std::vector<std::string>& sentences) {
  std::string html;
  for (const std::string& sentence : sentences) html += html_element("li", sentence);
  return "<ul>" + html + "</ul>\n";
}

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
                      fmt::format("Earlier checkpoints, at {} visits.", variant.middle_visits)},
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
                  .caption = fmt::format("Half end within {} plies.", facts.length_at(0.5))});
}

std::string boards(const Findings& findings) {
  const Variant variant(findings.rules);
  const GameFacts& facts = findings.facts;
  const auto heat = [&](std::string_view title, const HeatMap& map, Reason reason) {
    const int games = findings.headline().endings.reasons[static_cast<std::size_t>(reason)];
    if (games == 0) return std::string();
    return html_figure(title, heat_picture(variant, map),
                       fmt::format("In percent of {} such {}, spread over their mirror images.",
                                   games, games == 1 ? "game" : "games"));
  };
  const std::vector<Move>& line = facts.main_lines.front().moves;
  return html_figure("The start, and the main line", board_picture(variant, variant.start(), line),
                     to_string(line)) +
         heat("Where the king escapes", facts.escapes, Reason::kEscape) +
         heat("Where the king falls", facts.falls, Reason::kKingCaptured);
}

std::string variant_section(const Findings& variant) {
  const std::vector<std::string> warnings = warnings_about(variant);
  const GameFacts& facts = variant.facts;
  constexpr std::size_t kMostFirstMoves = 12;
  const std::span first_moves =
      std::span(facts.first_moves).first(std::min(kMostFirstMoves, facts.first_moves.size()));
  return html_element("h2", variant.name) +
         fmt::format("<p>{} Rules: {}.</p>", html_element("strong", verdict_of(variant)),
                     html_escaped(describe(variant.rules))) +
         (warnings.empty() ? "" : "<aside>" + list_of(warnings) + "</aside>") +
         html_table(cell_table(variant)) +
         html_element("h3", "The games at " + describe(variant.headline())) +
         list_of(remarks_on(variant)) + html_grid(boards(variant)) +
         html_table(opening_table(first_moves, "First move")) +
         html_table(opening_table(facts.main_lines, "Main line")) +
         html_grid(trend_charts(variant) + length_chart(facts));
}

/// Every pair of the fairest variants.
TextTable fairness_matrix(std::span<const Findings> variants) {
  constexpr std::size_t kMostColumns = 16;
  const Ranking ranking = rank_by_fairness(variants);
  const std::span order = std::span(ranking.order).first(std::min(kMostColumns, variants.size()));
  TextTable table{{"Probability of being fairer than"}};
  for (const std::size_t one : order) {
    const std::size_t place = table.size();
    table.front().push_back(fmt::to_string(place));
    table.push_back({fmt::format("{}. {}", place, variants[one].name)});
    for (const std::size_t other : order)
      table.back().push_back(one == other ? "" : percent(ranking.ahead[one][other]));
  }
  return table;
}

std::string comparison(std::span<const Findings> variants) {
  if (variants.size() < 2) return "";
  return html_element("h2", "The variants compared") + html_table(fairness_table(variants)) +
         (variants.size() > 2 ? html_table(fairness_matrix(variants)) : "") +
         html_table(decisiveness_table(variants));
}

std::string method(const BalanceReport& report) {
  const MeasureOptions& options = report.options;
  const std::string games = fmt::format(
      "Every game was played for this report, from the rules' own start. Its first {} plies were "
      "drawn from the search, and the rest are best play. A game that reached {} plies was cut "
      "off: it scores as a draw, and is listed apart, under the ply cap.",
      options.sampled_plies, options.max_plies);
  const std::string trends = fmt::format(
      "A trend counts as settled unless its last step, or its last two in one direction, move the "
      "score by more than {} points. It may still move with much stronger players.",
      100 * Trend::kSettledStep);
  return html_element("h2", "How to read this") +
         list_of({kOnScores, games, kOnIntervals, trends, kOnPieces, kOnEngines});
}

}  // namespace

std::string report_page(const BalanceReport& report) {
  std::string html = html_element("p", report.networks);
  if (report.variants.size() < report.planned_variants) {
    html += fmt::format("<aside><p>Unfinished: {} of {} variants are measured.</p></aside>",
                        report.variants.size(), report.planned_variants);
  }
  const auto unsettled = std::ranges::count_if(report.variants, [](const Findings& variant) {
    return variant.trend(Purpose::kStrength).settled() == false ||
           variant.trend(Purpose::kTraining).settled() == false;
  });
  html += html_figure(
      "Who wins", summary_chart(report.variants),
      fmt::format("{} games of each variant, at {} visits a move.{}", report.options.games,
                  report.options.visits.back(),
                  unsettled > 0 ? " Not every score has settled: see the warnings below." : ""));
  html += comparison(report.variants);
  for (const Findings& variant : report.variants) html += variant_section(variant);
  return html_page(report.title, html + method(report));
}

}  // namespace tablut
