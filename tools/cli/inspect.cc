#include <fmt/ranges.h>

#include <filesystem>

#include "core/base/error.h"
#include "core/base/json.h"
#include "core/game_json.h"
#include "core/wording.h"
#include "models/checkpoint.h"
#include "models/exchange/network_file.h"
#include "models/families.h"
#include "tools/cli/commands.h"
#include "tools/cli/flags.h"
#include "training/data/metrics.h"
#include "training/data/run_checkpoints.h"
#include "training/data/run_directory.h"
#include "training/data/run_origin.h"
#include "training/data/shard.h"
#include "training/data/shard_export.h"
#include "training/data/survey.h"

namespace tablut {
namespace {

namespace fs = std::filesystem;

/// What was found, for programs and for people.
struct Facts {
  Json json = Json::object();
  std::string text;

  void add(const std::string& key, const Json& value, const std::string& words) {
    json[key] = value;
    text += fmt::format("{:<12}{}\n", key, words);
  }
  void add(const std::string& key, const std::string& words) { add(key, words, words); }
  void add(const std::string& key, std::int64_t count) { add(key, count, with_commas(count)); }
};

Checkpoint read_whole(const fs::path& path) {
  return is_foreign_network(path) ? import_network(path)
                                  : read_checkpoint(path, CheckpointPart::kEverything);
}

/// Returns its rules, unless it has a mixture of them.
std::optional<Rules> describe_checkpoint(const fs::path& path, const Checkpoint& checkpoint,
                                         Facts& facts) {
  const Architecture& architecture = checkpoint.weights.architecture;
  facts.add("checkpoint", path.string());
  facts.add("rules", describe(checkpoint.rules));
  if (checkpoint.mixture.has_others()) {
    const std::vector<std::string> keys = differences(checkpoint.mixture, Mixture());
    facts.add("mixture", keys, fmt::to_string(fmt::join(keys, ", ")));
  }
  facts.add("family", architecture.family);
  Json network = architecture.sizes;
  network["parameters"] = checkpoint.weights.parameter_count();
  facts.add("network", network, describe(checkpoint.weights));
  facts.add("steps", checkpoint.progress.steps);
  const double minutes = checkpoint.progress.total_seconds / 60;
  facts.add("minutes", minutes, fmt::format("{:.1f}", minutes));
  return checkpoint.mixture.only(checkpoint.rules);
}

void describe_shards(const std::vector<fs::path>& paths, const std::optional<Rules>& rules,
                     Facts& facts) {
  const auto [all, by_start, by_reason, duplicates] = survey_shards(paths, rules);
  facts.add("games", all.games);
  facts.add("duplicates", duplicates);
  facts.add("positions", all.positions);
  facts.add("results", all, describe(all));
  facts.add("reasons", reasons_json(by_reason), describe_reasons(by_reason));

  Json starts;
  std::vector<std::string> start_words;
  for (std::size_t i = 0; i < by_start.size(); ++i) {
    starts[kStartNames[i]] = by_start[i];
    if (by_start[i].games == 0) continue;
    start_words.push_back(fmt::format("{} {}: {}", with_commas(by_start[i].games), kStartNames[i],
                                      describe(by_start[i])));
  }
  facts.add("starts", starts, fmt::to_string(fmt::join(start_words, "\n            ")));
}

struct Inspect {
  std::string path;
  std::optional<std::string> export_path;
  bool json = false;

  void declare(CLI::App& app) {
    app.description("Check and describe a shard, a checkpoint or a run");
    app.footer("Example: tablut inspect runs/quickstart --export games.txt");
    app.add_option("path", path, "The file or directory, or a preset for its network")->required();
    app.add_option("--export", export_path, "Write the games to a new file, a move list a line")
        ->type_name("FILE");
    declare_json_flag(app, json);
  }

  void run() const {
    Facts facts;
    const bool is_file = fs::is_regular_file(path);
    std::vector<fs::path> shards;
    if (names_a_run(path)) {
      const RunDirectory run(path);
      const std::int64_t checkpoints = check_checkpoints(run);
      shards = run.shards();
      facts.add("kind", "run");
      const std::optional<Rules> rules =
          describe_checkpoint(run.latest_checkpoint(), read_whole(run.latest_checkpoint()), facts);
      if (const std::optional<RunOrigin> origin = read_origin(run))
        facts.add("origin", *origin, describe(*origin));
      facts.add("checkpoints", checkpoints);
      facts.add("shards", std::ssize(shards));
      facts.add("set_aside", std::ssize(run.damaged_files()));
      describe_shards(shards, rules, facts);
    } else if (!is_file || is_foreign_network(path) || format_of(path) == kCheckpointFormat.name) {
      if (export_path) throw InputError("{}: a checkpoint has no games to export", path);
      facts.add("kind", "checkpoint");
      describe_checkpoint(path, is_file ? read_whole(path) : read_model(path), facts);
    } else {
      shards = {path};
      facts.add("kind", "shard");
      facts.add("rules", describe(read_shard(path).rules));
      describe_shards(shards, std::nullopt, facts);
    }
    if (export_path) export_games(shards, *export_path);
    if (json) {
      print_json(facts.json);
    } else {
      fmt::print("{}", facts.text);
    }
  }
};

}  // namespace

void declare_inspect(CLI::App& app) { attach<Inspect>(app); }

}  // namespace tablut
