#include <fmt/format.h>

#include <algorithm>

#include "core/base/counted.h"
#include "core/base/error.h"
#include "core/limits.h"
#include "core/wording.h"
#include "tools/analysis/wording.h"
#include "tools/cli/collection_flags.h"
#include "tools/cli/commands.h"
#include "tools/cli/status_lines.h"
#include "tools/engine/collection/opening_tree.h"
#include "tools/engine/provenance.h"

namespace tablut {
namespace {

constexpr int kMostTreeDepth = 40;

std::string verdict_cell(const std::optional<Verdict>& verdict) {
  if (!verdict) return "-";
  return percent_text(verdict->chances.score(Side::kWhite), 0) + (verdict->proof ? "!" : " ");
}

std::string tree_rows(const OpeningNode& tree, int ply, std::size_t indent) {
  std::string rows;
  for (const OpeningMove& move : tree.moves) {
    const auto [white, draw, black] = move.counts.results;
    const std::optional<double> score = move.counts.white_score();
    rows += fmt::format("{:>9} {:5.0f}% {:7} {:7} {:7} {:7} {:>6} {:>8} {:{}}{}\n",
                        with_commas(move.counts.games),
                        100.0 * move.counts.games / tree.counts.games, white, draw, black,
                        move.counts.ply_limit, score ? fmt::format("{:.0f}%", 100 * *score) : "-",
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

  /// Reads the games, and sets the rules of the tree, which cannot hold two sets.
  [[nodiscard]] GameSet read_games_for(EngineSetup& setup) const {
    const RulesFlags& flags = engine_flags.rules;
    RulesChoice choice = keeping_own_rules(flags, setup.model.rules());
    GameSet set = read_game_set(sources, choice);
    if (!flags.rules) setup.rules = flags.variant({set.rule_sets().front()}).rules();
    if (flags.assignments.empty() || !set.under(setup.rules).empty()) return set;
    // No game has such rules for --set to choose, so it changes theirs.
    choice.changes = flags.assignments;
    return read_game_set(sources, choice);
  }

  void run() const {
    catch_interrupts();
    EngineSetup setup = engine_flags.resolve(std::nullopt);
    const GameSet set = read_games_for(setup);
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

    const std::int64_t controls = std::ranges::count_if(games, &BareGame::is_control);
    if (json) {
      Json value = {{"position", to_string(game.position())}, {"controls", controls}};
      value.update(opening_tree_json(tree));
      print_json(with_provenance(provenance_of(engine), value));
      return;
    }
    fmt::print("{}Of {}, {} went on from {}\n", describe(provenance_of(engine)),
               counted(std::ssize(games) - controls, "game"), with_commas(tree.counts.games),
               to_string(game.position()));
    if (controls > 0) {
      fmt::print("Left out: {} that a study played at odds, or without its finished networks.\n",
                 counted(controls, "game"));
    }
    if (tree.moves.empty()) return;
    fmt::print("\n    games  share   White    draw   Black  capped  score  engine  move\n{}",
               tree_rows(tree, game.plies() + 1, 0));
    fmt::print(
        "\nThe score and the engine's are White's, and ! marks a proof.\nGames that a cap on plies "
        "cut off have no part in the score.\n");
  }
};

}  // namespace

void declare_explore(CLI::App& app) { attach<Explore>(app); }

}  // namespace tablut
