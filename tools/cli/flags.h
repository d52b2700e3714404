#pragma once

#include <CLI/CLI.hpp>

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/json.h"
#include "core/game.h"
#include "core/rules.h"
#include "tools/cli/program.h"
#include "tools/records/reader.h"
#include "tools/records/rules_choice.h"

// The groups of options that several commands share.
namespace tablut {

struct RulesFlags {
  std::optional<std::string> rules;
  std::vector<std::string> assignments;

  void declare(CLI::App& app, const std::string& names = "--rules");
  /// Unless --rules is given, the first of `defaults` that there is stands, or else brainking.
  [[nodiscard]] Variant variant(std::initializer_list<std::optional<Rules>> defaults) const;
  /// For the games of files. `usual` are a model's rules, if there is one.
  [[nodiscard]] RulesChoice choice(const std::optional<Rules>& usual = std::nullopt) const;
};

class GameFlags {
 public:
  std::optional<std::string> position;
  std::string moves;
  std::optional<std::string> file;
  std::optional<int> game_number;

  /// A command with other positional arguments takes no game file.
  void declare(CLI::App& app, bool takes_file = true);

  /// Whether `file` is a folder, or an ordinary file of several games of which none is chosen.
  [[nodiscard]] bool names_many() const;

  /// The file's record, from --position if that is given, and with --moves after its main line.
  /// It has been checked, and so has its rules. Prints its warnings on standard error.
  [[nodiscard]] RecordedGame record(const RulesChoice& choice) const;
  /// The main line of that record, under these rules.
  [[nodiscard]] Game resolve(const Variant& variant) const;

  /// Every good game of the file in that way, unless --game chooses one.
  [[nodiscard]] std::vector<RecordedGame> records(const RulesChoice& choice) const;

 private:
  [[nodiscard]] const GameFile& games() const;

  mutable std::optional<GameFile> games_;  ///< A pipe can be read only once.
};

void declare_model_option(CLI::App& app, std::string& model);
void declare_json_flag(CLI::App& app, bool& json);
void print_json(const Json& value);

/// "A TOML file, or one of" a folder's presets.
std::string preset_help(std::string_view folder);

/// Gives `app` the options that `Command` declares, and has it run when they are parsed.
template <typename Command>
void attach(CLI::App& app) {
  const auto command = std::make_shared<Command>();
  command->declare(app);
  app.callback([command] { command->run(); });
}

}  // namespace tablut
