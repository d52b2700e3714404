#include <fmt/chrono.h>
#include <unistd.h>

#include "core/base/counted.h"
#include "core/base/json.h"
#include "core/base/publish.h"
#include "core/game_json.h"
#include "core/limits.h"
#include "core/notation.h"
#include "core/wording.h"
#include "tools/analysis/wording.h"
#include "tools/cli/commands.h"
#include "tools/cli/engine_flags.h"
#include "tools/engine/protocols/bologna_client.h"
#include "tools/records/otg.h"

namespace tablut {
namespace {

struct Bologna {
  std::string colour;
  BolognaOptions options;
  std::string host = "localhost";
  std::optional<int> port;
  std::optional<std::string> save;
  EngineFlags engine_flags;
  bool json = false;

  void declare(CLI::App& app) {
    app.description("Play a game of the Bologna Tablut Challenge");
    app.footer("Example: tablut bologna white 60 localhost --ponder");
    app.add_option("colour", colour, "The side to play")
        ->required()
        ->transform(CLI::IsMember({"white", "black"}, CLI::ignore_case));
    app.add_option("seconds", options.seconds, "The referee's limit for a move; 60 by default")
        ->check(CLI::Range(0.1, 86'400.0));
    app.add_option("host", host, "The referee's address; localhost by default");
    app.add_option("--port", port, "5800 for White and 5801 for Black by default")
        ->check(CLI::Range(1, 65535));
    app.add_option("--name", options.name, "The player's name; Tablut by default");
    app.add_option("--visits", options.visits, "Move after so many visits, if the time allows them")
        ->check(CLI::Range(1, kMaxVisits));
    app.add_flag("--ponder", options.ponders, "Think on the opponent's time too");
    app.add_option("--save", save, "A new .otg for the game; by default, named by the time")
        ->type_name("FILE");
    engine_flags.declare(app);
    declare_json_flag(app, json);
  }

  void run() {
    options.side = side_from(colour);
    const auto now = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
    const std::string path =
        save.value_or(fmt::format("bologna-{:%Y%m%d-%H%M%S}-{}-{}.otg", now, colour, getpid()));
    require_new_file(path);
    Engine engine = start_engine(engine_flags.resolve(load_rules("ashton")));
    BolognaClient client(engine, options);

    catch_interrupts();

    BolognaLink link(host, port.value_or(options.side == Side::kWhite ? 5800 : 5801),
                     uninterrupted);
    std::string failure = "stopped";
    try {
      client.play(link, uninterrupted, [&](const Analysis& analysis) {
        fmt::print(stderr, "{}. {}  {} ({})\n", engine.game().plies(),
                   to_string(analysis.moves.front().move), describe(analysis),
                   counted(analysis.visits, "visit"));
      });
    } catch (const RefereeFailure& error) {
      failure = error.what();
    }
    publish_text(path, to_otg(client.record(), engine.variant()));
    const std::optional<Result> result = client.record().result;
    if (!result)
      throw std::runtime_error(fmt::format("{}; the game so far is in {}", failure, path));
    report(engine.game(), *result, path);
  }

  void report(const Game& game, Result result, const std::string& path) const {
    const bool by_the_rules = game.over() && game.outcome()->result == result;
    const std::string_view reason = by_the_rules ? name_of(game.outcome()->reason) : "referee";
    if (json) {
      print_json({{"result", name_of(result)},
                  {"reason", reason},
                  {"moves", move_names(game.moves())},
                  {"file", path}});
    } else {
      fmt::print("{} ({}) after {} plies. The game is in {}\n", describe(result), reason,
                 game.plies(), path);
    }
  }
};

}  // namespace

void declare_bologna(CLI::App& app) { attach<Bologna>(app); }

}  // namespace tablut
