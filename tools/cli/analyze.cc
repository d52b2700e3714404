#include <fmt/format.h>

#include <cstdio>
#include <map>

#include "core/base/error.h"
#include "core/base/json.h"
#include "core/base/text.h"
#include "core/game_text.h"
#include "core/limits.h"
#include "core/wording.h"
#include "tools/analysis/analysis_json.h"
#include "tools/analysis/position_list.h"
#include "tools/cli/analysis_report.h"
#include "tools/cli/commands.h"
#include "tools/cli/engine_flags.h"
#include "tools/cli/status_lines.h"

namespace tablut {
namespace {

struct Analyze {
  EffortFlags effort;
  std::optional<std::size_t> lines;
  std::string only;
  std::string avoided;
  std::optional<std::string> positions;
  GameFlags game_flags;
  EngineFlags engine_flags;
  bool json = false;

  void declare(CLI::App& app) {
    app.description("Give a position's chances, best moves and lines");
    app.footer("Example: tablut analyze --moves \"e4-f4 e2-g2\" --movetime 5000");
    effort.declare(app);
    app.add_option("--lines", lines, "List this many moves, and share the visits evenly among them")
        ->check(CLI::Range(1, kMaxLines));
    app.add_option("--only-moves", only, "Search no moves but these")->type_name("MOVES");
    app.add_option("--avoid-moves", avoided, "Do not search these, or their mirror images")
        ->type_name("MOVES");
    game_flags.declare(app);
    app.add_option("--positions", positions, "A file with a position on each line, to analyse all")
        ->type_name("FILE")
        ->excludes("--position", "--moves", "file", "--only-moves", "--avoid-moves");
    engine_flags.declare(app);
    declare_json_flag(app, json);
  }

  [[nodiscard]] Scope scope() const {
    return {.lines = lines.value_or(1),
            .only = naming_source("--only-moves", [&] { return parse_moves(only); }),
            .avoided = naming_source("--avoid-moves", [&] { return parse_moves(avoided); }),
            .bare = effort.resolve().visits == 1};
  }

  void run() const {
    const EngineSetup setup = engine_flags.resolve(game_flags.stated_rules());
    const Variant variant(setup.rules);
    const Game game = game_flags.resolve(variant);
    if (positions) {
      const std::string text = read_text_file(*positions, 4 << 20);
      const auto games = naming_source(*positions, [&] { return parse_position_list(game, text); });
      analyze_all(start_engine(setup), games);
    } else {
      // A scope that does not fit is refused before anything is printed.
      root_groups(game, scope());
      analyze_one(start_engine(setup), game);
    }
  }

  void analyze_one(Engine&& engine, const Game& game) const {
    catch_interrupts();
    if (!json) {
      fmt::print("{}\n{}", describe(game), game.over() ? "" : escape_report(game) + "\n");
      std::fflush(stdout);
    }
    const Analysis analysis = think_aloud(engine, game);
    if (json) {
      print_json(analysis_json(game, analysis));
    } else if (!game.over()) {
      fmt::print("{}", analysis_report(analysis, lines.value_or(5)));
    }
  }

  Analysis think_aloud(Engine& engine, const Game& game) const {
    StatusLines status;
    const auto show = [&](const Analysis& analysis) {
      // More lines than the screen has could not be erased.
      status.update([&] {
        return std::string(
            trimmed(analysis_report(analysis, std::min<std::size_t>(lines.value_or(5), 5), 5)));
      });
    };
    return engine.analyze(game, effort.resolve(),
                          {.report = show,
                           .period = std::chrono::milliseconds(100),
                           .most_moves = lines.value_or(kMaxMoves)},
                          scope());
  }

  /// Prints each answer as soon as those before it are there, so that none need be kept.
  void analyze_all(Engine&& engine, const std::vector<Game>& games) const {
    catch_interrupts();
    std::map<std::size_t, std::string> ready;
    for (std::size_t i = 0; i < games.size(); ++i) {
      const auto done = [&, i](const std::optional<Analysis>& analysis) {
        if (!analysis || analysis->stopped == Stop::kCancelled) return;
        ready[i] = json ? (i > 0 ? "," : "") + json_line(analysis_json(games[i], *analysis))
                        : analysis_row(games[i], *analysis);
      };
      engine.add({.game = games[i],
                  .effort = effort.resolve(),
                  .watcher = {.most_moves = json ? lines.value_or(kMaxMoves) : 1},
                  .done = done,
                  .scope = scope()});
    }

    if (json) fmt::print(R"({{"positions":[)");
    std::size_t printed = 0;
    for (bool open = true; open; std::fflush(stdout)) {
      open = engine.step();
      for (; ready.contains(printed); ready.erase(printed++)) fmt::print("{}", ready[printed]);
    }
    if (json) fmt::print("],\"complete\":{}}}\n", printed == games.size());
    if (printed < games.size()) {
      fmt::print(stderr, "note: stopped after {} of {} positions\n", printed, games.size());
    }
  }
};

}  // namespace

void declare_analyze(CLI::App& app) { attach<Analyze>(app); }

}  // namespace tablut
