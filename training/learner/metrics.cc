#include "training/learner/metrics.h"

#include <nlohmann/json.hpp>

#include <fstream>
#include <stdexcept>

namespace tablut {

using Json = nlohmann::ordered_json;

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

void append_metrics(const std::filesystem::path& path, const TrainingReport& report) {
  const Json line = {
      {"steps", report.steps},
      {"seconds", report.seconds},
      {"games", report.played.games},
      {"positions", report.played.positions},
      {"window", report.window},
      {"learning_rate", report.learning_rate},
      {"loss", report.training.total},
      {"validation_loss", report.validation ? Json(report.validation->total) : Json()},
      {"training", report.training},
      {"validation", report.validation ? Json(*report.validation) : Json()},
      {"fresh", report.fresh}};
  // One write, so that a kill leaves no half line.
  std::ofstream file(path, std::ios::app);
  if (!(file << line.dump() + '\n' << std::flush)) {
    throw std::runtime_error("cannot write " + path.string());
  }
}

}  // namespace tablut
