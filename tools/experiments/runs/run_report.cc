#include "tools/experiments/runs/run_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "core/base/counted.h"
#include "core/base/publish.h"
#include "tools/report/chart.h"
#include "tools/report/page.h"
#include "training/data/metrics.h"

namespace tablut {
namespace {

using Reports = std::span<const TrainingReport>;

/// One point for each stretch of the run for which `value` gives one. Stretches smooth the noise,
/// and keep the page small however long the run.
template <typename Value>
std::vector<ChartPoint> trace(Reports reports, const Value& value) {
  constexpr std::size_t kMostPoints = 60;
  const std::size_t length = 1 + reports.size() / kMostPoints;
  std::vector<ChartPoint> points;
  TrainingReport before;
  while (!reports.empty()) {
    const Reports stretch = reports.first(std::min(length, reports.size()));
    reports = reports.subspan(stretch.size());
    double sum = 0;
    double weight = 0;
    for (const TrainingReport& report : stretch) {
      const std::pair<double, double> fraction = value(report, std::exchange(before, report));
      sum += fraction.first;
      weight += fraction.second;
    }
    if (weight > 0) points.push_back({.x = stretch.back().seconds / 60, .y = sum / weight});
  }
  return points;
}

Chart elo_chart(const RatingTable& table, const RunConfig& config) {
  Chart chart{.title = "Strength",
              .x_label = "training steps",
              .series = {{"as White", kGold, {}},
                         {"as Black", kPurple, {}},
                         {"Elo, with its 95% interval", kBlue, {}}},
              .caption = fmt::format(
                  "Elo above the first checkpoint, from matches between checkpoints at {}. "
                  "It tends to overstate the gain against other players.",
                  counted(config.rating.visits, "visit"))};
  for (const Rating& rating : table.ratings) {
    const auto steps = static_cast<double>(rating.player);
    chart.series[0].points.push_back({steps, rating.white_elo});
    chart.series[1].points.push_back({steps, rating.black_elo});
    chart.series[2].points.push_back({steps, rating.elo, rating.interval});
  }
  return chart;
}

Chart loss_chart(Reports reports, const std::string& title, double Losses::* part) {
  const auto training = [&](const TrainingReport& now, const auto&) {
    return std::pair(now.training.*part, 1.0);
  };
  const auto validation = [&](const TrainingReport& now, const auto&) {
    return std::pair(now.validation.value_or(Losses()).*part, now.validation ? 1.0 : 0.0);
  };
  return {.title = title,
          .x_label = "minutes",
          .series = {{"held-out games", kGreen, trace(reports, validation)},
                     {"training", kBlue, trace(reports, training)}},
          .caption =
              "Cross-entropy. The games change as the network learns, so it can rise while play "
              "improves. The axis does not begin at zero.",
          .y_from_zero = false};
}

Chart results_chart(Reports reports) {
  const auto share = [&](std::int64_t Tally::* count) {
    return trace(reports, [&](const TrainingReport& now, const auto&) {
      return std::pair(100 * now.fresh.*count, now.fresh.games);
    });
  };
  return {
      .title = "Self-play results, %",
      .x_label = "minutes",
      .series = {{"White", kGold, share(&Tally::white)},
                 {"draw", kGreen, share(&Tally::draw)},
                 {"Black", kPurple, share(&Tally::black)},
                 {"ply limit", kGrey, share(&Tally::ply_limit)}},
      .caption =
          "Noisy games, mostly from starts chosen to be even: no measure of the rules' balance."};
}

Chart speed_chart(Reports reports) {
  const auto played = [](const TrainingReport& now, const TrainingReport& before) {
    return std::pair(now.played.positions - before.played.positions, now.seconds - before.seconds);
  };
  return {.title = "Speed",
          .x_label = "minutes",
          .series = {{"positions played a second", kBlue, trace(reports, played)}},
          .caption = "Training keeps a fixed ratio to this."};
}

}  // namespace

void write_run_report(const RunDirectory& directory, const RunConfig& config,
                      const RunRater& rater) {
  const std::vector<TrainingReport> reports = read_metrics(directory.metrics());
  const TrainingReport last = reports.empty() ? TrainingReport() : reports.back();
  const std::string summary =
      fmt::format("Rules: {}. Network: {}. {} on {} ({}) in {}.", describe(config.rules),
                  describe(config.network), counted(last.steps, "step"),
                  counted(last.played.games, "game"), counted(last.played.positions, "position"),
                  counted(std::round(last.seconds / 6) / 10, "minute"));
  std::string figures;
  for (const Chart& chart :
       {elo_chart(rater.table(), config), results_chart(reports),
        loss_chart(reports, "Policy loss", &Losses::policy),
        loss_chart(reports, "Value loss", &Losses::value), speed_chart(reports)}) {
    figures += to_html(chart);
  }
  publish_text(directory.report(),
               html_page("Tablut run " + directory.root().string(), rater.gain(),
                         html_element("p", summary) + html_grid(figures)),
               Existing::kReplace);
}

}  // namespace tablut
