#include <fmt/format.h>

#include "core/base/json.h"
#include "core/game_json.h"
#include "core/notation.h"
#include "core/wording.h"
#include "tools/cli/commands.h"
#include "tools/cli/flags.h"

namespace tablut {
namespace {

struct Show {
  RulesFlags rules;
  GameFlags game_flags;
  bool json = false;

  void declare(CLI::App& app) {
    app.description("Replay moves and draw the position");
    app.footer("Example: tablut show --moves \"e4-f4 e2-g2\"");
    rules.declare(app);
    game_flags.declare(app);
    declare_json_flag(app, json);
  }

  void run() const {
    const RecordedGame record = game_flags.record(rules.choice());
    const Variant variant(record.rules.value());
    const Game game = replay(record, variant);
    const std::string_view reason = reason_of(record, game);
    const std::optional<Outcome> outcome = game.outcome();
    const MoveList moves = game.legal_moves();
    if (json) {
      print_json({{"rules", describe(variant.rules())},
                  {"position", to_string(game.position())},
                  {"plies", game.plies()},
                  {"legal_moves", move_names(moves)},
                  {"result", outcome ? Json(name_of(outcome->result)) : Json()},
                  {"reason", outcome ? Json(name_of(outcome->reason)) : Json()},
                  {"recorded_result", record.result ? Json(name_of(*record.result)) : Json()},
                  {"recorded_reason", reason.empty() ? Json() : Json(reason)}});
      return;
    }
    fmt::print("Rules: {}\n{}\n", describe(variant.rules()), describe(game));
    if (outcome) return;
    if (record.result) fmt::print("The record ends here: {}\n", describe(*record.result, reason));
    fmt::print("{} legal moves: {}\n", moves.size(), to_string(moves));
  }
};

}  // namespace

void declare_show(CLI::App& app) { attach<Show>(app); }

}  // namespace tablut
