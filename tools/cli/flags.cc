#include "tools/cli/flags.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <limits>

#include "core/base/builtin.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/notation.h"
#include "tools/cli/status_lines.h"
#include "tools/engine/collection/sources.h"
#include "tools/records/checking.h"

namespace tablut {

void RulesFlags::declare(CLI::App& app, const std::string& names) {
  app.add_option(names, rules, preset_help("rules"))->type_name("NAME|FILE");
  app.add_option("--set", assignments, "Change one key, as in rules.king_armed=yes; repeatable")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
}

Variant RulesFlags::variant(std::initializer_list<std::optional<Rules>> defaults) const {
  const auto first =
      std::ranges::find_if(defaults, [](const auto& one) { return one.has_value(); });
  return Variant(choice(first != defaults.end() ? *first : std::nullopt).by_default());
}

RulesChoice RulesFlags::choice(const std::optional<Rules>& usual) const {
  RulesChoice choice{.given = rules ? std::optional(load_rules(*rules)) : std::nullopt,
                     .changes = assignments,
                     .usual = usual.value_or(Rules())};
  // A bad key is the fault of no game.
  static_cast<void>(choice.by_default());
  return choice;
}

void GameFlags::declare(CLI::App& app, bool takes_file) {
  app.add_option("--position", position, "A board and the side to move, in place of the start");
  app.add_option("--moves", moves, "Moves to play first, as in \"e4-f4 e2-g2\"");
  if (!takes_file) return;
  CLI::Option* const path =
      app.add_option("file", file, "A game file of any kind, or a shard, to play before --moves");
  app.add_option("--game", game_number, "Which of the file's games")
      ->check(CLI::Range(1, std::numeric_limits<int>::max(), "FROM 1"))
      ->needs(path);
}

const GameFile& GameFlags::games() const {
  if (!games_) games_ = GameFile::from_path(file.value(), game_number.has_value());
  return *games_;
}

bool GameFlags::names_many() const {
  std::error_code ignored;
  return file &&
         (std::filesystem::is_directory(*file, ignored) ||
          (std::filesystem::is_regular_file(*file, ignored) && !game_number && games().size() > 1));
}

RecordedGame GameFlags::record(const RulesChoice& choice) const {
  RecordedGame record = file ? games().game(game_number) : RecordedGame();
  if (!file) record.rules = choice.by_default();
  if (position) set_start(record, *position);
  if (position && split(*position).size() == 1) record.mover_assumed = true;
  if (file) {
    const std::string place = games().place_of(game_number.value_or(1));
    record = choice.applied_to(std::move(record), place);
    for (const std::string& warning : record.warnings) warn(fmt::format("{}: {}", place, warning));
  }
  const std::size_t told = record.warnings.size();
  MoveListReader reader(static_cast<int>(record.moves.size()));
  if (const RecordedLine more = parse_line(moves, reader); !more.empty()) {
    record.moves.insert(record.moves.end(), more.begin(), more.end());
    record.result.reset();
    record.reason.reset();
  }
  const Variant variant(record.rules.value());
  record = checked(std::move(record), variant);
  for (const std::string& warning : std::span(record.warnings).subspan(told)) warn(warning);
  return record;
}

std::vector<RecordedGame> GameFlags::records(const RulesChoice& choice) const {
  if (!file || game_number || games().size() == 1) return {record(choice)};
  if (position || !moves.empty())
    throw InputError("--position and --moves are for one game: choose it with --game N");
  return good_games_of(games(), choice, warn);
}

Game GameFlags::resolve(const Variant& variant) const {
  return replay(record({.given = variant.rules()}), variant);
}

void declare_model_option(CLI::App& app, std::string& model) {
  app.add_option("--model", model, "A checkpoint or run directory; its rules are the default")
      ->type_name("MODEL");
}

void declare_json_flag(CLI::App& app, bool& json) {
  app.add_flag("--json", json, "Print one JSON value, and nothing else, on standard output");
}

void print_json(const Json& value) { fmt::print("{}\n", json_line(value)); }

std::string preset_help(std::string_view folder) {
  return fmt::format("A TOML file, or one of {}", fmt::join(builtin_names(folder), ", "));
}

}  // namespace tablut
