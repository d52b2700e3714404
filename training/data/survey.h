#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "core/rules.h"
#include "training/data/run_directory.h"
#include "training/data/shard_game.h"

// Reads and checks whole files. Any fault throws InputError.
namespace tablut {

/// What some shards hold.
struct ShardSurvey {
  Tally all;
  std::array<Tally, kStartNames.size()> by_start;
  ReasonCounts by_reason{};
  /// Games with the worker and number of an earlier one.
  std::int64_t duplicates = 0;
};

/// If their run plays `only` one rule set, they must have no other.
ShardSurvey survey_shards(const std::vector<std::filesystem::path>& paths,
                          const std::optional<Rules>& only);

/// Reads every part of each, and returns their number.
std::int64_t check_checkpoints(const RunDirectory& run);

}  // namespace tablut
