#pragma once

#include <optional>
#include <string>
#include <vector>

#include "training/data/run_directory.h"
#include "training/run_config.h"

namespace tablut {

/// What the user said of a run. Each field overrides those above it.
struct RunRequest {
  /// A preset or a file. Without one, the run's own config stands.
  std::optional<std::string> config;
  /// A model for a new run to start from. It gives the architecture, and the default rules.
  std::optional<std::string> from;
  /// Each is `key=value`.
  std::vector<std::string> assignments;
};

/// Resolves the config. A directory that holds no run yet gets the config and checkpoint 0.
/// Throws InputError, having changed nothing, if the request is wrong or does not fit the run.
RunConfig open_run(const RunDirectory& directory, const RunRequest& request);

/// Makes `config` the run's own, unless the run's file says the same already.
void store_config(const RunDirectory& directory, RunConfig config);

}  // namespace tablut
