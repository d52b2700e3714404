#include <fmt/format.h>

#include "core/base/error.h"
#include "core/limits.h"
#include "core/wording.h"
#include "tools/analysis/wording.h"
#include "tools/cli/collection_flags.h"
#include "tools/cli/commands.h"
#include "tools/cli/status_lines.h"
#include "tools/engine/collection/opening_tree.h"

namespace tablut {
namespace {

constexpr int kMostTreeDepth = 40;

std::string verdict_cell(const std::optional<Verdict>& verdict) {
  if (!verdict) return "-";
  return fmt::format("{:.0f}%{}", 100 * verdict->chances.score(Side::kWhite),
                     verdict->proof ? "!" : " ");
}

std::string tree_rows(const OpeningNode& tree, int ply, std::size_t indent) {
  std::string rows;
  for (const OpeningMove& move : tree.moves) {
    const auto [white, draw, black] = move.counts.results;
    const std::optional<double> score = move.counts.white_score();
    rows +=
        fmt::format("{:>9} {:5.0f}% {:7} {:7} {:7} {:>6} {:>8} {:{}}{}\n",
                    with_commas(move.counts.games), 100.0 * move.counts.games / tree.counts.games,
                    white, draw, black, score ? fmt::format("{:.0f}%", 100 * *score) : "-",
                    verdict_cell(move.verdict), "", indent, numbered(ply, move.move));
    rows += tree_rows(move.next, ply + 1, indent + 2);
  }
  return rows;
}

struct Explore {
  std::vector<std::string> sources;
  TreeShape shape{.depth = 2, .width = 5};
  EffortFlags effort{.usual_visits = kOpeningVisits};
  GameFlags game_flags;
  EngineFlags engine_flags;
  bool json = false;

  void declare(CLI::App& app) {
    app.description("Show the openings of many games, with their scores and the engine's verdicts");
    app.footer("Example: tablut explore club/ --moves e4-f4 --depth 3");
    app.add_option("sources", sources, kSourcesHelp)->required();
    app.add_option("--depth", shape.depth, "Plies to show; 2 by default")
        ->check(CLI::Range(1, kMostTreeDepth));
    app.add_option("--lines", shape.width, "The most moves in a position; 5 by default")
        ->check(CLI::Range(1, kMaxLines));
    app.add_option("--min-games", shape.least_games, "Leave out moves with fewer games")
        ->check(CLI::Range(1, std::numeric_limits<int>::max(), "FROM 1"));
    effort.declare(app);
    game_flags.declare(app, /*takes_file=*/false);
    engine_flags.declare(app);
    declare_json_flag(app, json);
  }

  void run() const {
    catch_interrupts();
    EngineSetup setup = engine_flags.resolve(std::nullopt);
    // Here --rules chooses among the games, since one tree cannot hold two rule sets.
    const GameSet set = read_game_set(sources, {}, setup.rules);
    if (!engine_flags.rules.rules)
      setup.rules = engine_flags.rules.variant({set.rule_sets().front()}).rules();
    const std::vector<BareGame>& games = set.under(setup.rules);
    const std::string rules = describe(setup.rules);
    if (games.empty()) {
      throw InputError("none of the games is under {}: most are under {}", rules,
                       describe(set.rule_sets().front()));
    }
    if (games.size() < set.size()) {
      warn(fmt::format("{} of the {} games are under {}, and the rest are left out; see --rules",
                       games.size(), set.size(), rules));
    }
    const Variant variant(setup.rules);
    const Game game = game_flags.resolve(variant);
    OpeningNode tree = opening_tree(game, std::array{&games}, shape);

    Engine engine = start_engine(setup);
    ask_for_verdicts(engine, game, tree, effort.resolve());
    for (StatusLines status; engine.step();)
      status.update([&] { return fmt::format("{} moves to judge", engine.open_tasks()); });

    if (json) {
      Json value = {{"rules", rules}, {"position", to_string(game.position())}};
      value.update(opening_tree_json(tree));
      print_json(value);
      return;
    }
    fmt::print("Of {} under {}, {} went on from {}\n",
               games.size() == 1 ? "1 game" : with_commas(std::ssize(games)) + " games", rules,
               with_commas(tree.counts.games), to_string(game.position()));
    if (tree.moves.empty()) return;
    fmt::print("\n    games  share   White    draw   Black  score  engine  move\n{}",
               tree_rows(tree, game.plies() + 1, 0));
    fmt::print("\nThe score and the engine's are White's, and ! marks a proof.\n");
  }
};

}  // namespace

void declare_explore(CLI::App& app) { attach<Explore>(app); }

}  // namespace tablut
