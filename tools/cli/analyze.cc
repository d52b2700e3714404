#include <fmt/format.h>

#include <algorithm>

#include "core/notation.h"
#include "tools/analysis/analysis.h"
#include "tools/arena/contestant.h"
#include "tools/cli/commands.h"
#include "tools/cli/flags.h"
#include "tools/cli/model.h"
#include "tools/cli/output.h"
#include "training/stopwatch.h"

namespace tablut {
namespace {

Json verdict_json(const Chances& chances, std::optional<Proof> proof) {
  return {{"white", chances.white},
          {"draw", chances.draw},
          {"black", chances.black},
          {"proven",
           proof ? Json{{"winner", name_of(proof->result)}, {"plies", proof->plies}} : Json()}};
}

Json analysis_json(const Game& game, const Analysis& analysis) {
  Json json = {{"position", to_string(game.position())}, {"visits", analysis.visits}};
  json.update(verdict_json(analysis.chances, analysis.proof));
  json["moves"] = Json::array();
  for (const MoveAnalysis& move : analysis.moves) {
    Json entry = {{"move", to_string(move.move)}, {"visits", move.visits}, {"prior", move.prior}};
    entry.update(verdict_json(move.chances, move.proof));
    entry["pv"] = move_names(move.line);
    json["moves"].push_back(entry);
  }
  return json;
}

std::string proof_text(Proof proof) {
  if (proof.result == Result::kDraw) return "a proven draw";
  return fmt::format("{} wins in {} {}", proof.result == Result::kWhite ? "White" : "Black",
                     proof.plies, proof.plies == 1 ? "ply" : "plies");
}

void print_analysis(const Game& game, const Analysis& analysis, std::size_t lines) {
  fmt::print("{}\n", describe(game));
  if (game.over()) return;
  const auto [white, draw, black] = analysis.chances;
  fmt::print("\nWhite {:.1f}%, draw {:.1f}%, Black {:.1f}% after {} visits{}\n\n", 100 * white,
             100 * draw, 100 * black, with_commas(analysis.visits),
             analysis.proof ? ": " + proof_text(*analysis.proof) : "");
  fmt::print("move    visits   prior   White    draw   Black  line\n");
  for (const MoveAnalysis& move :
       std::span(analysis.moves).first(std::min(lines, analysis.moves.size()))) {
    constexpr std::size_t kLongestLine = 10;
    fmt::print("{} {:8} {:6.1f}% {:6.1f}% {:6.1f}% {:6.1f}%  {}{}\n", to_string(move.move),
               move.visits, 100 * move.prior, 100 * move.chances.white, 100 * move.chances.draw,
               100 * move.chances.black,
               to_string(std::span(move.line).first(std::min(kLongestLine, move.line.size()))),
               move.proof ? " (" + proof_text(*move.proof) + ")" : "");
  }
}

struct Analyze {
  std::string model_name;
  int visits = 0;
  int movetime_ms = 0;
  int lines = 5;
  RulesFlags rules;
  GameFlags game_flags;
  ComputeFlags compute;
  bool json = false;

  void declare(CLI::App& app) {
    app.description("Give a position's chances, best moves and lines");
    app.footer("Example: tablut analyze --model runs/quickstart --moves \"e3-b3 d1-d3\"");
    declare_model_option(app, model_name);
    app.add_option("--visits", visits, "Visits to search; 800 by default")
        ->check(CLI::Range(1, kMaxVisits));
    app.add_option("--movetime", movetime_ms, "Milliseconds to search")
        ->check(CLI::Range(1, kMaxMovetime));
    app.add_option("--lines", lines, "Moves to print as text; 5 by default")
        ->check(CLI::Range(1, 256));
    rules.declare(app);
    game_flags.declare(app);
    compute.declare(app);
    declare_json_flag(app, json);
  }

  void run() const {
    const Model model(model_name);
    const Variant variant(rules.resolve(model.rules()));
    const Game game = game_flags.resolve(variant);
    const auto evaluator = model.evaluator(variant, compute.device(), compute.threads);
    catch_interrupts();
    const Stopwatch clock;
    const Analysis analysis = analyze(game, *evaluator, puct_options(visits, movetime_ms), [&] {
      return !interrupted() && (movetime_ms == 0 || 1000 * clock.seconds() < movetime_ms);
    });
    if (json) {
      print_json(analysis_json(game, analysis));
    } else {
      print_analysis(game, analysis, lines);
    }
  }
};

}  // namespace

void declare_analyze(CLI::App& app) { attach<Analyze>(app); }

}  // namespace tablut
