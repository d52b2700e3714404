#include "tools/cli/flags.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <limits>

#include "core/base/builtin.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/notation.h"
#include "tools/cli/status_lines.h"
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
  Rules resolved = first != defaults.end() ? **first : Rules();
  if (rules) resolved = load_rules(*rules);
  Settings settings;
  settings.section("rules");
  resolved.declare(settings);
  for (const std::string& assignment : assignments) settings.assign(assignment);
  return Variant(resolved);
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

RecordedGame GameFlags::file_record(std::optional<std::size_t> number) const {
  return file ? games().game(number) : RecordedGame();
}

RecordedGame GameFlags::completed(RecordedGame record, std::size_t number,
                                  const Variant& variant) const {
  if (position) record.start = parse_position(*position, variant.rules().first);
  if (file) {
    const std::string place = games().place_of(number);
    record = naming_source(place, [&] { return checked(record, variant); });
    for (const std::string& warning : record.warnings) warn(fmt::format("{}: {}", place, warning));
  }
  const std::size_t told = record.warnings.size();
  MoveListReader reader(static_cast<int>(record.moves.size()));
  if (const RecordedLine more = parse_line(moves, reader); !more.empty()) {
    record.moves.insert(record.moves.end(), more.begin(), more.end());
    record.result.reset();
    record.reason.reset();
  }
  record = checked(std::move(record), variant);
  for (const std::string& warning : std::span(record.warnings).subspan(told)) warn(warning);
  return record;
}

RecordedGame GameFlags::record(const Variant& variant) const {
  return completed(file_record(game_number), game_number.value_or(1), variant);
}

std::vector<RecordedGame> GameFlags::records(const RulesFlags& rules) const {
  const std::size_t first = game_number.value_or(1);
  const std::size_t last = file && !game_number ? games().size() : first;
  if (last > first && (position || !moves.empty()))
    throw InputError("--position and --moves are for one game: choose it with --game N");
  std::vector<RecordedGame> all;
  for (std::size_t number = first; number <= last; ++number) {
    const RecordedGame record = file_record(number);
    all.push_back(completed(record, number, rules.variant({record.rules})));
  }
  return all;
}

Game GameFlags::resolve(const Variant& variant) const { return replay(record(variant), variant); }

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
