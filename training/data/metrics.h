#pragma once

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "models/interface/learner.h"
#include "training/data/shard.h"
#include "training/data/shard_game.h"

namespace tablut {

/// How training stood at a checkpoint: one line of `metrics.jsonl`.
struct TrainingReport {
  std::int64_t steps = 0;
  double seconds = 0;  ///< Over all the run's stints.
  ShardSize played;
  std::int64_t window = 0;
  double learning_rate = 0;
  Losses training;
  std::optional<Losses> validation;  ///< Nothing until a held-out game has been played.
  Tally fresh;                       ///< The games read since the report before.
};

void to_json(nlohmann::ordered_json& json, const Losses& losses);
void to_json(nlohmann::ordered_json& json, const Tally& tally);
void to_json(nlohmann::ordered_json& json, const TrainingReport& report);

void append_metrics(const std::filesystem::path& path, const TrainingReport& report);
std::vector<TrainingReport> read_metrics(const std::filesystem::path& path);

}  // namespace tablut
