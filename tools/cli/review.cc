#include "tools/analysis/review.h"

#include <fmt/format.h>

#include <stdexcept>

#include "core/base/error.h"
#include "core/base/json.h"
#include "core/base/publish.h"
#include "core/wording.h"
#include "tools/analysis/analysis_json.h"
#include "tools/analysis/annotation.h"
#include "tools/cli/analysis_report.h"
#include "tools/cli/commands.h"
#include "tools/cli/engine_flags.h"
#include "tools/cli/review_many.h"
#include "tools/cli/status_lines.h"
#include "tools/engine/provenance.h"
#include "tools/engine/reliability.h"
#include "tools/records/writer.h"

namespace tablut {
namespace {

Review review_aloud(Engine& engine, const Game& game, const Effort& effort, int inherited) {
  catch_interrupts();
  StatusLines status;
  std::size_t reviewed = 0;
  const auto keep_going = [&] {
    status.update(
        [&] { return fmt::format("reviewed {} of {} moves", reviewed, game.plies() - inherited); });
    return !interrupted();
  };
  return engine.review(game, effort,
                       {.keep_going = keep_going,
                        .report = [&](const Review& review) { reviewed = review.moves.size(); },
                        .inherited = inherited});
}

struct ReviewCommand {
  EffortFlags effort{.usual_visits = kReviewVisits};
  std::optional<std::string> out;
  GameFlags game_flags;
  std::vector<std::string> more_sources;
  EngineFlags engine_flags;
  bool json = false;

  void declare(CLI::App& app) {
    app.description("Judge every move of a game, or each player's accuracy over many");
    app.footer("Examples:\n  tablut review game.txt --out annotated.otg\n  tablut review club/");
    effort.declare(app);
    app.add_option("--out", out, "Also write the annotated game to this new .otg or .pgn file")
        ->type_name("FILE");
    game_flags.declare(app);
    app.add_option("more", more_sources, "More files. Any may be a folder, a run or a study");
    engine_flags.declare(app);
    declare_json_flag(app, json);
  }

  void run() const {
    if (!game_flags.file && game_flags.moves.empty()) {
      throw CLI::RequiredError("A game file or --moves");
    }
    if (out) require_new_file(*out);
    if (!more_sources.empty() || game_flags.names_many()) {
      if (game_flags.game_number || game_flags.position || !game_flags.moves.empty())
        throw InputError("--game, --position and --moves are for one game");
      std::vector<std::string> sources = more_sources;
      sources.insert(sources.begin(), game_flags.file.value());
      review_many(sources, engine_flags, effort.resolve(), out, json);
      return;
    }
    auto [setup, record] = engine_flags.resolve(game_flags);
    const Variant variant(setup.rules);
    const Game game = replay(record, variant);
    if (game.plies() == 0) throw InputError("the game has no moves to review");

    Engine engine = start_engine(setup);
    const Review review = review_aloud(engine, game, effort.resolve(), inherited_plies(record));
    if (!review.complete && review.moves.empty())
      throw std::runtime_error("stopped before any move was reviewed");
    const std::string reliability =
        reliability_of(engine.model(), setup.rules, /*is_sharpened=*/false);
    if (json) {
      Json answer = with_reasons(review_json(game, review), game, review);
      answer["reliability"] = reliability;
      print_json(with_provenance(provenance_of(engine), answer));
    } else {
      fmt::print("{}{}\n\n{}", describe(provenance_of(engine)), reliability,
                 review_report(game, review, result_of(record, game)));
    }
    if (!review.complete) {
      fmt::print(stderr, "note: stopped after the last {} of {} moves\n", review.moves.size(),
                 game.plies());
    }
    if (out) {
      annotate(record, review);
      publish_text(*out, games_text(writer_for(*out, "otg"), {&record, 1}, warn));
    }
  }
};

}  // namespace

void declare_review(CLI::App& app) { attach<ReviewCommand>(app); }

}  // namespace tablut
