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
  /// A run that exists does not read it.
  std::optional<std::string> from;
  /// Each is `key=value`.
  std::vector<std::string> assignments;
};

/// The config that a request names, apart from any run or model.
RunConfig resolve_config(const RunRequest& request);

/// Writes the config, and the weights as checkpoint 0.
void create_run(const RunDirectory& directory, const RunConfig& config, Weights weights);

struct RunPlan {
  RunConfig config;
  /// For checkpoint 0, if the directory holds no run yet.
  std::optional<Weights> first_weights;
};

/// Changes nothing. Throws InputError if the request is wrong or does not fit the run.
RunPlan plan_run(const RunDirectory& directory, const RunRequest& request);

/// Plans the run, and creates it if there is none.
RunConfig open_run(const RunDirectory& directory, const RunRequest& request);

/// What the run's `config.toml` says, if it has one.
std::optional<RunConfig> stored_config(const RunDirectory& directory);

/// Makes `config` the run's own. A file that someone has edited is kept as a backup.
void store_config(const RunDirectory& directory, const RunConfig& config);

}  // namespace tablut
