#include "training/config/run_setup.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <tuple>

#include "core/base/builtin.h"
#include "core/base/error.h"
#include "core/base/publish.h"
#include "core/base/toml_entries.h"
#include "training/config/config_sources.h"
#include "training/data/own_folder.h"
#include "training/data/run_checkpoints.h"
#include "training/data/shard.h"

namespace tablut {
namespace {

/// The share of its positions that a network is taken to have learnt from, if the rules change.
constexpr double kWorthUnderOtherRules = 0.02;

std::string file_text(RunConfig config) { return settings_of(config).to_toml(/*with_help=*/true); }

std::optional<std::string> own_config(const RunDirectory& directory) {
  if (!std::filesystem::exists(directory.config())) return std::nullopt;
  return directory.config();
}

RunConfig starting_from(const Checkpoint& network) {
  RunConfig config;
  config.rules = network.rules;
  config.network = network.weights.architecture;
  return config;
}

/// A model's sizes stand against a config's, unless that is of another family. Assignments change
/// either.
Architecture architecture_from(const Checkpoint& model, ConfigSources sources) {
  const std::string& own = model.weights.architecture.family;
  if (sources.family().value_or(own) == own) sources.preset_or_path.reset();
  return sources.applied_to(starting_from(model)).network;
}

/// What the run's `config.toml` says, if it has one.
std::optional<RunConfig> stored_config(const RunDirectory& directory) {
  const std::optional<std::string> path = own_config(directory);
  if (!path) return std::nullopt;
  return ConfigSources{path, {}}.applied_to({});
}

/// `key=value` for each of the config's keys that `toml` gives another value, and for each that it
/// leaves out.
std::pair<std::vector<std::string>, std::vector<std::string>> changed_and_missing(
    const RunConfig& config, std::string_view toml) {
  const std::vector<TomlEntry> before = read_toml_entries(toml);
  std::vector<std::string> changed;
  std::vector<std::string> missing;
  for (const TomlEntry& entry : read_toml_entries(to_toml(config))) {
    const auto old = std::ranges::find(before, entry.key, &TomlEntry::key);
    if (old != before.end() && old->values == entry.values) continue;
    (old == before.end() ? missing : changed).push_back(entry.key + "=" + entry.value());
  }
  return {changed, missing};
}

void write_start(const RunDirectory& directory, const RunConfig& config, Weights weights,
                 const RunOrigin& origin, double inherited_positions) {
  require_own_or_free(directory);
  for (const std::filesystem::path& shard : directory.shards()) {
    try {
      read_shard(shard, config.mixture.only(config.rules));
    } catch (const DamagedFile&) {  // NOLINT(bugprone-empty-catch): the trainer sets it aside.
    }
  }
  directory.create();
  store_config(directory, config);
  write_origin(directory, origin);
  // Workers that start together each write the same one.
  write_checkpoint(directory.checkpoint(0),
                   {.rules = config.rules,
                    .weights = std::move(weights),
                    .progress = {.inherited_positions = inherited_positions},
                    .optimiser = {},
                    .settings = to_toml(config),
                    .mixture = config.mixture},
                   Precision::kSingle, Existing::kReplace);
}

}  // namespace

void create_run(const RunDirectory& directory, const RunConfig& config) {
  write_start(directory, config, random_weights(config.network, config.seed), {}, 0);
}

void create_run(const RunDirectory& directory, const RunConfig& config, const Checkpoint& model,
                const std::string& name, const Distiller& distil) {
  const std::optional<Weights> kept = grown(model.weights, config.network, config.seed);
  const bool fits = kept.has_value();
  const RunOrigin origin{.from = name,
                         .network = describe(model.weights.architecture),
                         .rules = describe(model.rules),
                         .steps = model.progress.steps,
                         .distilled_positions = fits ? 0 : config.training.distil_positions};
  double learnt = fits ? model.progress.positions_learnt() : config.training.distil_positions;
  const bool is_wider = config.mixture.has_others() && !model.mixture.has_others();
  if (is_wider || !model.knows(config.rules)) learnt *= kWorthUnderOtherRules;
  // Even a model that does not say how it was trained is not taken for fresh weights.
  write_start(directory, config, kept ? *kept : distil(model.weights, config), origin,
              std::max(learnt, 1.0));
}

RunConfig usual_config(std::string_view family) {
  RunRequest request;
  request.usual_family = family;
  return resolve_config(request);
}

RunConfig resolve_config(const RunRequest& request) {
  const auto usually = [&](std::string_view family) {
    RunConfig config;
    config.network = default_architecture(family);
    return ConfigSources{request.config, request.assignments}.applied_to(config);
  };
  const RunConfig config = usually(request.usual_family);
  // A login node has no GPU, though its jobs will.
  return config.slurm.gpus > 0 ? usually(default_family(Device{.cuda = true})) : config;
}

RunConfig resolve_config(const RunRequest& request, const Checkpoint& model) {
  const ConfigSources sources{request.config, request.assignments};
  RunConfig config = sources.applied_to(starting_from(model));
  config.network = architecture_from(model, sources);
  return config;
}

RunPlan plan_run(const RunDirectory& directory, const RunRequest& request) {
  require_own_or_free(directory);
  std::ignore = stored_config(directory);  // Someone else's file must not be replaced.
  const ConfigSources sources{request.config ? request.config : own_config(directory),
                              request.assignments};
  if (directory.has_checkpoint()) {
    const Checkpoint latest = read_latest_checkpoint(directory);
    if (!sources.preset_or_path) throw InputError("{} is missing", directory.config().string());
    RunConfig config = sources.applied_to(starting_from(latest));
    if (request.from) config.network = architecture_from(latest, sources);
    check_same_run(config, latest, directory);
    return {.config = config, .is_new = false, .model = {}};
  }
  RunRequest whole = request;
  whole.config = sources.preset_or_path;
  if (!request.from) return {.config = resolve_config(whole), .is_new = true, .model = {}};

  Checkpoint model = read_model(*request.from, directory.warn());
  return {.config = resolve_config(whole, model), .is_new = true, .model = std::move(model)};
}

RunConfig open_run(const RunDirectory& directory, const RunRequest& request,
                   const Distiller& distil) {
  const auto [config, is_new, model] = plan_run(directory, request);
  if (!is_new) return config;
  if (model) {
    create_run(directory, config, *model, request.from.value(), distil);
  } else {
    create_run(directory, config);
  }
  return config;
}

std::vector<std::string> notes_on_changes(const RunDirectory& directory, const RunConfig& config) {
  // Any damage has been warned of by now.
  const std::string trained_with = read_latest_checkpoint(RunDirectory(directory.root())).settings;
  std::vector<std::string> changed;
  std::vector<std::string> missing;
  if (!trained_with.empty()) {
    changed = changed_and_missing(config, trained_with).first;
  } else if (const std::optional<RunConfig> stored = stored_config(directory)) {
    changed = differences(config, *stored);
    missing = changed_and_missing(config, preset_or_file("training", directory.config())).second;
  }
  std::vector<std::string> notes;
  if (!changed.empty()) notes.push_back(fmt::format("unlike before, {}", fmt::join(changed, ", ")));
  if (!missing.empty()) {
    notes.push_back(fmt::format("{} leaves some keys out, so now {}", directory.config().string(),
                                fmt::join(missing, ", ")));
  }
  return notes;
}

void store_config(const RunDirectory& directory, const RunConfig& config) {
  if (const std::optional<RunConfig> stored = stored_config(directory)) {
    if (differences(*stored, config).empty()) return;
    const bool written_by_hand =
        preset_or_file("training", directory.config()) != file_text(*stored);
    if (written_by_hand) {
      std::filesystem::copy_file(directory.config(), unused_name(directory.config_backup()),
                                 std::filesystem::copy_options::skip_existing);
    }
  }
  publish_text(directory.config(), file_text(config), Existing::kReplace);
}

}  // namespace tablut
