#include "tools/cli/flags.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <limits>
#include <thread>

#include "core/builtin.h"
#include "core/game_text.h"
#include "core/notation.h"

namespace tablut {
namespace {

std::string preset_help(std::string_view folder) {
  return fmt::format("A TOML file, or one of {}", fmt::join(builtin_names(folder), ", "));
}

}  // namespace

void RulesFlags::declare(CLI::App& app) {
  app.add_option("--rules", rules, preset_help("rules"))->type_name("NAME|FILE");
  app.add_option("--set", assignments, "Change one key, as in rules.king_armed=yes; repeatable")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
}

Rules RulesFlags::resolve(const Rules& fallback) const {
  Rules resolved = rules ? load_rules(*rules) : fallback;
  Settings settings;
  settings.section("rules");
  resolved.declare(settings);
  for (const std::string& assignment : assignments) settings.assign(assignment);
  return resolved;
}

void GameFlags::declare(CLI::App& app, bool takes_file) {
  app.add_option("--position", position, "A board and the side to move, in place of the start");
  app.add_option("--moves", moves, "Moves to play first, as in \"e3-b3 d1-d3\"");
  if (takes_file) app.add_option("file", file, "A move list to play before --moves");
}

Game GameFlags::resolve(const Variant& variant) const {
  Game game(variant, position ? parse_position(*position, variant.rules().first) : variant.start());
  if (file) play_game_file(game, *file);
  play_move_list(game, moves);
  return game;
}

void ComputeFlags::declare(CLI::App& app) {
  threads = static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
  app.add_option("--threads", threads, "Cores to use; all by default")->check(CLI::Range(1, 1024));
  app.add_option("--device", device_name, "Where the network runs")->type_name("auto|cpu|cuda[:N]");
  app.add_option("--seed", seed, "Decides every random choice")
      ->check(CLI::Range(std::int64_t{0}, std::numeric_limits<std::int64_t>::max(), "FROM 0"));
}

void RunFlags::declare(CLI::App& app, bool creates) {
  app.add_option("--dir", path, "The run directory")
      ->type_name("DIR")
      ->required()
      ->check([](const std::string& text) { return text.empty() ? "the name is empty" : ""; });
  if (creates) {
    app.add_option("--config", config, preset_help("training"))->type_name("NAME|FILE");
    app.add_option("--from", from, "A checkpoint or run whose network a new run starts from")
        ->type_name("MODEL");
  }
  app.add_option("--minutes", minutes, "How long to work, in place of the config's time")
      ->type_name("FLOAT");
  rules.declare(app);
  compute.declare(app);
  declare_json_flag(app, json);
}

RunRequest run_request(const RulesFlags& rules, const ComputeFlags& compute) {
  RunRequest request;
  std::vector<std::string>& assignments = request.assignments;
  if (rules.rules) assignments.push_back("rules=" + *rules.rules);
  assignments.insert(assignments.end(), rules.assignments.begin(), rules.assignments.end());
  if (compute.seed) assignments.push_back(fmt::format("seed={}", *compute.seed));
  return request;
}

RunConfig RunFlags::open() const {
  RunRequest request = run_request(rules, compute);
  request.config = config;
  request.from = from;
  if (minutes) request.assignments.push_back("minutes=" + *minutes);

  if (!directory().has_checkpoint()) return open_run(directory(), request);
  const RunConfig resolved = open_run(directory(), request);
  if (from) fmt::print(stderr, "note: {} has its own network by now, so --from is ignored\n", path);
  const std::vector<std::string> changes =
      differences(resolved, stored_config(directory()).value_or(resolved));
  if (!changes.empty()) fmt::print(stderr, "note: unlike before, {}\n", fmt::join(changes, ", "));
  return resolved;
}

void declare_model_option(CLI::App& app, std::string& model) {
  app.add_option("--model", model, "A checkpoint or run directory; its rules are the default")
      ->type_name("MODEL");
}

void declare_json_flag(CLI::App& app, bool& json) {
  app.add_flag("--json", json, "Print one JSON value, and nothing else, on standard output");
}

}  // namespace tablut
