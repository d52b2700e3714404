#include "training/run_setup.h"

#include <fmt/os.h>
#include <fmt/ranges.h>

#include "core/builtin.h"
#include "core/error.h"
#include "core/variant.h"
#include "models/publish.h"

namespace tablut {
namespace {

void read_config(RunConfig& config, const std::string& name_or_path) {
  const std::string toml = preset_or_file("training", name_or_path);
  naming_source(name_or_path, [&] { settings_of(config).read_toml(toml); });
}

std::optional<RunConfig> stored_config(const RunDirectory& directory) {
  if (!std::filesystem::exists(directory.config())) return std::nullopt;
  RunConfig config;
  read_config(config, directory.config());
  return config;
}

}  // namespace

RunConfig open_run(const RunDirectory& directory, const RunRequest& request) {
  std::optional<Checkpoint> latest;
  if (directory.has_checkpoint()) latest = read_checkpoint(directory.latest_checkpoint());
  std::optional<Checkpoint> model;
  if (request.from) model = read_checkpoint(find_model(*request.from));

  RunConfig config;
  const std::optional<RunConfig> stored = stored_config(directory);
  if (model) config.rules = model->rules;
  if (latest) config.rules = latest->rules;
  if (request.config) {
    read_config(config, *request.config);
  } else if (stored) {
    config = *stored;
  }
  if (model) config.network = model->weights.architecture;
  const Settings settings = settings_of(config);
  for (const std::string& assignment : request.assignments) settings.assign(assignment);

  config.network.check();
  const Variant playable(config.rules);
  if (latest) {
    check_same_run(config, *latest, directory);
    return config;
  }
  if (model && config.network != model->weights.architecture) {
    throw InputError("{}: its architecture has {}, which a run from it cannot change",
                     *request.from,
                     fmt::join(differences(model->weights.architecture, config.network), ", "));
  }
  directory.create();
  store_config(directory, config);
  write_checkpoint(directory.checkpoint(0),
                   {.rules = playable.rules(),
                    .weights = model ? model->weights : random_weights(config.network, config.seed),
                    .progress = {},
                    .optimiser = {}});
  return config;
}

void store_config(const RunDirectory& directory, RunConfig config) {
  const std::optional<RunConfig> stored = stored_config(directory);
  if (stored && differences(*stored, config).empty()) return;
  publish_file(directory.config(), [&](const std::filesystem::path& path) {
    fmt::ostream file = fmt::output_file(path.string());
    file.print("{}", settings_of(config).to_toml(/*with_help=*/true));
    file.close();
  });
}

}  // namespace tablut
