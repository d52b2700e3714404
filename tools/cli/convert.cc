#include <fmt/format.h>

#include <algorithm>

#include "core/base/publish.h"
#include "tools/cli/commands.h"
#include "tools/cli/flags.h"
#include "tools/cli/status_lines.h"
#include "tools/records/record_json.h"
#include "tools/records/writer.h"

namespace tablut {
namespace {

struct Convert {
  std::optional<std::string> format;
  std::optional<std::string> out;
  RulesFlags rules;
  GameFlags game_flags;
  bool json = false;

  void declare(CLI::App& app) {
    app.description("Write games as move lists, an OpenTafl record, PGN or JSON");
    app.footer("Example: tablut convert games.csv --rules saami --to pgn --out games.pgn");
    std::vector<std::string> names;
    names.reserve(std::size(kGameWriters));
    for (const GameWriter& writer : kGameWriters) names.emplace_back(writer.name);
    CLI::Option* const to = app.add_option("--to", format, "The format to write")
                                ->transform(CLI::IsMember(names, CLI::ignore_case));
    app.add_option("--out", out, "A new file, in place of standard output")
        ->type_name("FILE")
        ->needs(to);
    rules.declare(app);
    game_flags.declare(app);
    declare_json_flag(app, json);
  }

  [[nodiscard]] const GameWriter& writer() const {
    return *std::ranges::find(kGameWriters, format.value(), &GameWriter::name);
  }

  void run() const {
    if (!format && !json) throw CLI::RequiredError("--to");
    if (!game_flags.file && !game_flags.position && game_flags.moves.empty()) {
      throw CLI::RequiredError("A game file, --moves or --position");
    }
    if (out) require_new_file(*out);
    const std::vector<RecordedGame> records = game_flags.records(rules.choice());
    const std::string text = format ? games_text(writer(), records, warn) : "";
    if (out) publish_text(*out, text);
    if (json) {
      Json value;
      for (const RecordedGame& record : records) value["games"].push_back(record_json(record));
      if (format) value[out ? "out" : "text"] = out.value_or(text);
      print_json(value);
    } else if (!out) {
      fmt::print("{}", text);
    }
  }
};

}  // namespace

void declare_convert(CLI::App& app) { attach<Convert>(app); }

}  // namespace tablut
