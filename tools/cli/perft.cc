#include "core/perft.h"

#include <fmt/format.h>

#include "core/base/json.h"
#include "core/base/stopwatch.h"
#include "core/wording.h"
#include "tools/cli/commands.h"
#include "tools/cli/flags.h"

namespace tablut {
namespace {

struct Perft {
  RulesFlags rules;
  GameFlags game_flags;
  int depth = 0;
  bool json = false;

  void declare(CLI::App& app) {
    app.description("Count the sequences of moves from a position");
    app.footer("Example: tablut perft --depth 4 --rules ashton");
    app.add_option("--depth", depth, "Plies in a sequence")->required()->check(CLI::Range(0, 10));
    rules.declare(app);
    game_flags.declare(app);
    declare_json_flag(app, json);
  }

  void run() const {
    const RecordedGame record = game_flags.record(rules.choice());
    const Variant variant(record.rules.value());
    const Game game = replay(record, variant);
    const std::string name = describe(variant.rules());
    const Stopwatch clock;
    const std::uint64_t nodes = perft(game, depth);
    if (json) {
      print_json(
          {{"rules", name}, {"depth", depth}, {"nodes", nodes}, {"seconds", clock.seconds()}});
    } else {
      fmt::print("{} nodes at depth {} under {}, in {:.3f} s\n", nodes, depth, name,
                 clock.seconds());
    }
  }
};

}  // namespace

void declare_perft(CLI::App& app) { attach<Perft>(app); }

}  // namespace tablut
