#include "training/run_setup.h"

#include <fmt/ranges.h>

#include "core/builtin.h"
#include "core/error.h"
#include "core/publish.h"
#include "core/variant.h"
#include "training/data/run_checkpoints.h"
#include "training/data/shard.h"

namespace tablut {
namespace {

void read_config(RunConfig& config, const std::string& name_or_path) {
  const std::string toml = preset_or_file("training", name_or_path);
  naming_source(name_or_path, [&] { settings_of(config).read_toml(toml); });
}

RunConfig with_assignments(RunConfig config, const RunRequest& request) {
  const Settings settings = settings_of(config);
  for (const std::string& assignment : request.assignments) settings.assign(assignment);
  config.network.check();
  config.rules = Variant(config.rules).rules();
  return config;
}

std::string file_text(RunConfig config) { return settings_of(config).to_toml(/*with_help=*/true); }

}  // namespace

std::optional<RunConfig> stored_config(const RunDirectory& directory) {
  if (!std::filesystem::exists(directory.config())) return std::nullopt;
  RunConfig config;
  read_config(config, directory.config());
  return config;
}

void create_run(const RunDirectory& directory, const RunConfig& config, Weights weights) {
  for (const std::filesystem::path& shard : directory.shards()) {
    try {
      read_shard(shard, config.rules);
    } catch (const DamagedFile&) {  // NOLINT(bugprone-empty-catch): the trainer sets it aside.
    }
  }
  directory.create();
  store_config(directory, config);
  write_checkpoint(
      directory.checkpoint(0),
      {.rules = config.rules, .weights = std::move(weights), .progress = {}, .optimiser = {}});
}

RunConfig resolve_config(const RunRequest& request) {
  RunConfig config;
  if (request.config) read_config(config, *request.config);
  return with_assignments(config, request);
}

RunPlan plan_run(const RunDirectory& directory, const RunRequest& request) {
  // The network that the run goes on from, if any.
  std::optional<Checkpoint> network;
  const bool resuming = directory.has_checkpoint();
  if (resuming) {
    network = read_latest_checkpoint(directory);
  } else if (request.from) {
    network = read_model(*request.from, directory.warn());
  }

  RunConfig config;
  const std::optional<RunConfig> stored = stored_config(directory);
  if (network) config.rules = network->rules;
  if (request.config) {
    read_config(config, *request.config);
  } else if (stored) {
    config = *stored;
  } else if (resuming) {
    throw InputError("{} is missing", directory.config().string());
  }
  if (request.from) config.network = network->weights.architecture;
  config = with_assignments(config, request);

  if (resuming) {
    check_same_run(config, *network, directory);
    return {config, std::nullopt};
  }
  if (!network) return {config, random_weights(config.network, config.seed)};
  if (config.network != network->weights.architecture) {
    throw InputError("{}: its architecture has {}, which a run from it cannot change",
                     *request.from,
                     fmt::join(differences(network->weights.architecture, config.network), ", "));
  }
  return {config, network->weights};
}

RunConfig open_run(const RunDirectory& directory, const RunRequest& request) {
  RunPlan plan = plan_run(directory, request);
  if (plan.first_weights) create_run(directory, plan.config, std::move(*plan.first_weights));
  return plan.config;
}

void store_config(const RunDirectory& directory, const RunConfig& config) {
  if (const std::optional<RunConfig> stored = stored_config(directory)) {
    if (differences(*stored, config).empty()) return;
    const bool written_by_hand =
        preset_or_file("training", directory.config()) != file_text(*stored);
    if (written_by_hand) {
      std::filesystem::copy_file(directory.config(), directory.config_backup(),
                                 std::filesystem::copy_options::overwrite_existing);
    }
  }
  publish_text(directory.config(), file_text(config));
}

}  // namespace tablut
