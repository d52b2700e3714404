#include <fmt/format.h>

#include <random>

#include "core/notation.h"
#include "tools/cli/commands.h"
#include "tools/cli/engine_flags.h"
#include "tools/cli/terminal_game.h"

namespace tablut {
namespace {

struct Play {
  std::string side = "white";
  std::string level = std::to_string(kDefaultLevel);
  GameFlags game_flags;
  EngineFlags engine_flags;

  void declare(CLI::App& app) {
    app.description("Play against the engine in the terminal");
    app.footer("Example: tablut play --side black --level 2");
    app.add_option("--side", side, "Your colour; white by default")
        ->transform(CLI::IsMember({"white", "black"}, CLI::ignore_case));
    app.add_option("--level", level, fmt::format("{}; {} by default", level_list(), level))
        ->type_name("N|NAME");
    game_flags.declare(app);
    engine_flags.declare(app);
  }

  void run() const {
    const Level strength = parse_level(level);
    const auto [setup, record] = engine_flags.resolve(game_flags);
    const Variant variant(setup.rules);
    const Game game = replay(record, variant);
    Engine engine = start_engine(setup);
    TerminalGame sitting(engine, game, side_from(side), strength,
                         engine_flags.compute.seed.value_or(std::random_device()()));
    catch_interrupts();
    sitting.run();
  }
};

}  // namespace

void declare_play(CLI::App& app) { attach<Play>(app); }

}  // namespace tablut
