#include "training/data/metrics.h"

#include <nlohmann/json.hpp>

#include "core/base/json_lines.h"

namespace tablut {

void to_json(Json& json, const Losses& losses) {
  json = {{"total", losses.total},
          {"policy", losses.policy},
          {"value", losses.value},
          {"auxiliary", losses.auxiliary}};
}

void to_json(Json& json, const Tally& tally) {
  json = {{"games", tally.games}, {"positions", tally.positions}, {"white", tally.white},
          {"draw", tally.draw},   {"black", tally.black},         {"ply_limit", tally.ply_limit}};
}

void to_json(Json& json, const TrainingReport& report) {
  json = {{"steps", report.steps},
          {"seconds", report.seconds},
          {"games", report.played.games},
          {"positions", report.played.positions},
          {"window", report.window},
          {"learning_rate", report.learning_rate},
          {"training", report.training},
          {"validation", report.validation ? Json(*report.validation) : Json()},
          {"fresh", report.fresh}};
}

void append_metrics(const std::filesystem::path& path, const TrainingReport& report) {
  append_json_line(path, report);
}

std::vector<TrainingReport> read_metrics(const std::filesystem::path& path) {
  const auto losses_in = [](const Json& json) {
    return Losses{.total = json.at("total"),
                  .policy = json.at("policy"),
                  .value = json.at("value"),
                  .auxiliary = json.at("auxiliary")};
  };
  std::vector<TrainingReport> reports;
  read_json_lines(path, [&](const Json& line) {
    const Json& validation = line.at("validation");
    const Json& fresh = line.at("fresh");
    // Training has gone back past these, to an earlier checkpoint.
    while (!reports.empty() && reports.back().steps >= line.at("steps")) reports.pop_back();
    reports.push_back(
        {.steps = line.at("steps"),
         .seconds = line.at("seconds"),
         .played = {.games = line.at("games"), .positions = line.at("positions")},
         .window = line.at("window"),
         .learning_rate = line.at("learning_rate"),
         .training = losses_in(line.at("training")),
         .validation = validation.is_null() ? std::nullopt : std::optional(losses_in(validation)),
         .fresh = {.games = fresh.at("games"),
                   .positions = fresh.at("positions"),
                   .white = fresh.at("white"),
                   .draw = fresh.at("draw"),
                   .black = fresh.at("black"),
                   .ply_limit = fresh.at("ply_limit")}});
  });
  return reports;
}

}  // namespace tablut
