#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "training/config/run_config.h"
#include "training/data/run_directory.h"
#include "training/data/run_origin.h"

namespace tablut {

/// What the user said of a run. Each field overrides those above it.
struct RunRequest {
  /// A preset or a file. Without one, the run's own config stands.
  std::optional<std::string> config;
  /// A model for a new run to start from. It gives the default rules, and the architecture unless
  /// the request asks for another, into which it then grows or is distilled. A run that exists
  /// ignores it.
  std::optional<std::string> from;
  /// Each is `key=value`.
  std::vector<std::string> assignments;
  /// For a new network, if nothing above chooses one.
  std::string_view usual_family = default_family(Device());
};

/// What a run of that family has unless it is told otherwise.
RunConfig usual_config(std::string_view family);

/// The config that a request names, apart from any run or model.
RunConfig resolve_config(const RunRequest& request);

/// The same for a new run that starts from `model`.
RunConfig resolve_config(const RunRequest& request, const Checkpoint& model);

/// Makes a network of the config's architecture that imitates the one given.
using Distiller = std::function<Weights(const Weights&, const RunConfig&)>;

/// Writes the config, the origin, and fresh weights as checkpoint 0.
void create_run(const RunDirectory& directory, const RunConfig& config);

/// The same from a model that goes by `name`. `distil` is called if it cannot grow into the
/// config's architecture.
void create_run(const RunDirectory& directory, const RunConfig& config, const Checkpoint& model,
                const std::string& name, const Distiller& distil = nullptr);

struct RunPlan {
  RunConfig config;
  bool is_new = false;
  /// What a new run starts from, unless it is nothing.
  std::optional<Checkpoint> model;
};

/// Changes nothing. Throws InputError if the request is wrong or does not fit the run.
RunPlan plan_run(const RunDirectory& directory, const RunRequest& request);

/// Plans the run, and creates it if there is none. `distil` is needed if the request has `from`.
RunConfig open_run(const RunDirectory& directory, const RunRequest& request,
                   const Distiller& distil = nullptr);

/// A line for the settings in which `config` is unlike what the run last trained with. If it has no
/// record of that but its `config.toml`, another for those that the file leaves out.
std::vector<std::string> notes_on_changes(const RunDirectory& directory, const RunConfig& config);

/// Makes `config` the run's own. A file that someone has edited is kept as a backup, beside
/// any earlier ones.
void store_config(const RunDirectory& directory, const RunConfig& config);

}  // namespace tablut
