#include "tools/experiments/runs/run_report.h"

#include <map>
#include <span>
#include <utility>

#include "core/base/publish.h"
#include "tools/report/render.h"
#include "training/data/metrics.h"
#include "training/data/run_origin.h"

namespace tablut {
namespace {

/// The means over each stretch of the run. Stretches smooth the noise, and keep the page small
/// however long the run.
Json course_of(std::span<const TrainingReport> reports) {
  constexpr std::size_t kMostPoints = 60;
  const std::size_t length = 1 + reports.size() / kMostPoints;
  Json course = Json::array();
  std::map<std::string, std::pair<double, double>> sums;
  const auto add = [&](const std::string& key, auto amount, auto weight) {
    sums[key].first += static_cast<double>(amount);
    sums[key].second += static_cast<double>(weight);
  };
  TrainingReport before;
  for (std::size_t i = 0; i < reports.size(); ++i) {
    const TrainingReport& now = reports[i];
    add("white", 100 * now.fresh.white, now.fresh.games);
    add("draw", 100 * now.fresh.draw, now.fresh.games);
    add("black", 100 * now.fresh.black, now.fresh.games);
    add("ply_limit", 100 * now.fresh.ply_limit, now.fresh.games);
    add("policy", now.training.policy, 1);
    add("value", now.training.value, 1);
    if (now.validation) {
      add("held_out_policy", now.validation->policy, 1);
      add("held_out_value", now.validation->value, 1);
    }
    add("speed", now.played.positions - before.played.positions, now.seconds - before.seconds);
    before = now;
    if ((i + 1) % length != 0 && i + 1 < reports.size()) continue;
    course.push_back({{"minutes", now.seconds / 60}});
    for (const auto& [key, sum] : std::exchange(sums, {})) {
      if (sum.second > 0) course.back()[key] = sum.first / sum.second;
    }
  }
  return course;
}

}  // namespace

void write_run_report(const RunDirectory& directory, const RunConfig& config, Json ratings) {
  const std::vector<TrainingReport> reports = read_metrics(directory.metrics());
  const TrainingReport last = reports.empty() ? TrainingReport() : reports.back();
  const std::optional<RunOrigin> origin = read_origin(directory);
  ratings.update({{"title", "Tablut run " + directory.root().string()},
                  {"rules", describe(config.rules)},
                  {"network", describe(config.network)},
                  {"origin", origin ? Json(describe(*origin)) : Json()},
                  {"trained",
                   {{"steps", last.steps},
                    {"games", last.played.games},
                    {"positions", last.played.positions},
                    {"minutes", last.seconds / 60}}},
                  {"course", course_of(reports)}});
  publish_text(directory.report(), render("run.html", ratings), Existing::kReplace);
}

}  // namespace tablut
