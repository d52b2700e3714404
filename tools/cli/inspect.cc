#include <fmt/os.h>
#include <fmt/ranges.h>

#include <filesystem>
#include <set>

#include "core/error.h"
#include "core/notation.h"
#include "core/publish.h"
#include "models/checkpoint.h"
#include "tools/arena/reason_counts.h"
#include "tools/cli/commands.h"
#include "tools/cli/flags.h"
#include "tools/cli/output.h"
#include "training/data/run_directory.h"
#include "training/data/run_origin.h"
#include "training/data/shard.h"
#include "training/learner/metrics.h"

namespace tablut {
namespace {

namespace fs = std::filesystem;

/// What was found, for programs and for people.
struct Findings {
  Json json = Json::object();
  std::string text;

  void add(const std::string& key, const Json& value, const std::string& words) {
    json[key] = value;
    text += fmt::format("{:<12}{}\n", key, words);
  }
  void add(const std::string& key, const std::string& words) { add(key, words, words); }
  void add(const std::string& key, std::int64_t count) { add(key, count, with_commas(count)); }
};

/// Returns its rules.
Rules describe_checkpoint(const fs::path& path, Findings& findings) {
  const Checkpoint checkpoint = read_checkpoint(path, CheckpointPart::kEverything);
  const Architecture& architecture = checkpoint.weights.architecture;
  findings.add("checkpoint", path.string());
  findings.add("rules", describe(checkpoint.rules));
  findings.add("family", architecture.family);
  Json network = architecture.sizes;
  network["parameters"] = checkpoint.weights.parameter_count();
  findings.add("network", network, describe(checkpoint.weights));
  findings.add("steps", checkpoint.progress.steps);
  const double minutes = checkpoint.progress.total_seconds / 60;
  findings.add("minutes", minutes, fmt::format("{:.1f}", minutes));
  return checkpoint.rules;
}

void describe_shards(const std::vector<fs::path>& paths, const Rules& rules, Findings& findings) {
  Tally all;
  std::array<Tally, kStartNames.size()> by_start;
  ReasonCounts by_reason{};
  std::set<std::pair<int, std::uint64_t>> identities;
  std::int64_t duplicates = 0;
  for (const fs::path& path : paths) {
    const Shard shard = read_shard(path, rules);
    const std::optional<ShardName> name = ShardName::of(path);
    for (const GameRecord& game : shard.games) {
      if (name && !identities.emplace(name->worker, game.number).second) ++duplicates;
      all.add(game);
      by_start[static_cast<std::size_t>(game.start)].add(game);
      ++by_reason[static_cast<std::size_t>(game.outcome.reason)];
    }
  }
  findings.add("games", all.games);
  findings.add("duplicates", duplicates);
  findings.add("positions", all.positions);
  findings.add("results", all, describe(all));
  findings.add("reasons", reasons_json(by_reason), describe_reasons(by_reason));

  Json starts;
  std::vector<std::string> start_words;
  for (std::size_t i = 0; i < by_start.size(); ++i) {
    starts[kStartNames[i]] = by_start[i];
    if (by_start[i].games == 0) continue;
    start_words.push_back(fmt::format("{} {}: {}", with_commas(by_start[i].games), kStartNames[i],
                                      describe(by_start[i])));
  }
  findings.add("starts", starts, fmt::to_string(fmt::join(start_words, "\n            ")));
}

void export_games(const std::vector<fs::path>& shards, const fs::path& target) {
  require_new_file(target);
  publish_file(target, [&](const fs::path& unfinished) {
    fmt::ostream file = fmt::output_file(unfinished.string());
    for (const fs::path& path : shards) {
      for (const GameRecord& game : read_shard(path).games) {
        file.print("{} # {}; {} start of {} plies\n", to_string(game.moves), describe(game.outcome),
                   kStartNames[static_cast<std::size_t>(game.start)], game.opening_plies());
      }
    }
    file.close();
  });
}

struct Inspect {
  std::string path;
  std::optional<std::string> export_path;
  bool json = false;

  void declare(CLI::App& app) {
    app.description("Check and describe a shard, a checkpoint or a run");
    app.footer("Example: tablut inspect runs/quickstart --export games.txt");
    app.add_option("path", path, "The file or directory")->required();
    app.add_option("--export", export_path, "Write the games to a new file, a move list a line")
        ->type_name("FILE");
    declare_json_flag(app, json);
  }

  void run() const {
    Findings findings;
    std::vector<fs::path> shards;
    if (fs::is_directory(path)) {
      const RunDirectory run(path);
      const std::vector<std::int64_t> checkpoints = run.checkpoint_steps();
      for (const std::int64_t steps : checkpoints) {
        // A live trainer may thin one away meanwhile.
        if (fs::exists(run.checkpoint(steps)))
          read_checkpoint(run.checkpoint(steps), CheckpointPart::kEverything);
      }
      shards = run.shards();
      findings.add("kind", "run");
      const Rules rules = describe_checkpoint(run.latest_checkpoint(), findings);
      if (const std::optional<RunOrigin> origin = read_origin(run))
        findings.add("origin", *origin, describe(*origin));
      findings.add("checkpoints", std::ssize(checkpoints));
      findings.add("shards", std::ssize(shards));
      findings.add("set_aside", std::ssize(run.damaged_files()));
      describe_shards(shards, rules, findings);
    } else if (format_of(path) == kCheckpointFormat.name) {
      if (export_path) throw InputError("{}: a checkpoint has no games to export", path);
      findings.add("kind", "checkpoint");
      describe_checkpoint(path, findings);
    } else {
      shards = {path};
      findings.add("kind", "shard");
      const Rules rules = read_shard(path).rules;
      findings.add("rules", describe(rules));
      describe_shards(shards, rules, findings);
    }
    if (export_path) export_games(shards, *export_path);
    if (json) {
      print_json(findings.json);
    } else {
      fmt::print("{}", findings.text);
    }
  }
};

}  // namespace

void declare_inspect(CLI::App& app) { attach<Inspect>(app); }

}  // namespace tablut
