#pragma once

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <optional>
#include <string>

#include "core/version.h"
#include "training/data/run_directory.h"

namespace tablut {

/// Where a run began.
struct RunOrigin {
  std::string program_version{kVersion};
  /// The model as it was named, or nothing for fresh weights. The rest describe that model.
  std::optional<std::string> from;
  std::string network;
  std::string rules;
  std::int64_t steps = 0;
  /// 0 if its weights were taken as they were.
  std::int64_t distilled_positions = 0;
};

void to_json(nlohmann::ordered_json& json, const RunOrigin& origin);
/// "from nothing, by tablut 0.3.0".
std::string describe(const RunOrigin& origin);

void write_origin(const RunDirectory& run, const RunOrigin& origin);
/// Nothing for a run from before origins were kept. Throws InputError if it is damaged.
std::optional<RunOrigin> read_origin(const RunDirectory& run);

}  // namespace tablut
