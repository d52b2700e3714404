#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <map>
#include <set>

#include "core/base/error.h"
#include "core/base/json.h"
#include "core/base/text.h"
#include "core/game_text.h"
#include "core/limits.h"
#include "core/wording.h"
#include "tools/analysis/analysis_json.h"
#include "tools/analysis/position_list.h"
#include "tools/book/grower.h"
#include "tools/book/worker.h"
#include "tools/cli/analysis_report.h"
#include "tools/cli/commands.h"
#include "tools/cli/engine_flags.h"
#include "tools/cli/status_lines.h"
#include "tools/engine/provenance.h"
#include "tools/engine/reliability.h"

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
    engine_flags.declare(app, /*adds_to_book=*/true);
    declare_json_flag(app, json);
  }

  [[nodiscard]] Scope scope() const {
    return {.lines = lines.value_or(1),
            .only = naming_source("--only-moves", [&] { return parse_moves(only); }),
            .avoided = naming_source("--avoid-moves", [&] { return parse_moves(avoided); }),
            .bare = effort.resolve().visits == 1};
  }

  void run() const {
    const auto [setup, record] = engine_flags.resolve(game_flags);
    if (positions) {
      analyze_all(setup);
      return;
    }
    const Variant variant(setup.rules);
    const Game game = replay(record, variant);
    // A scope that does not fit is refused before anything is printed.
    root_groups(game, scope());
    std::optional<Book> book = book_to_add_to(setup.rules);
    const Analysis analysis = analyze_one(start_engine(setup), game);
    if (book) keep(*book, setup, game, analysis);
  }

  /// An analysis of only some moves would pass for one of them all.
  [[nodiscard]] std::optional<Book> book_to_add_to(const Rules& rules) const {
    if (!engine_flags.book.names_a_file() || !only.empty() || !avoided.empty()) return std::nullopt;
    return Book::open(engine_flags.book.name, rules);
  }

  static void keep(Book& book, const EngineSetup& setup, const Game& game,
                   const Analysis& analysis) {
    if (game.over() || analysis.stopped == Stop::kBook) return;
    // It is needed only to verify a proof.
    const auto evaluator = analysis.proof
                               ? setup.model.evaluator(game.variant(), setup.device, ignore_warning)
                               : nullptr;
    const Entry news = BookWorker({.evaluator = evaluator,
                                   .memory_mib = setup.analyzer.memory_mib,
                                   .keep_going = uninterrupted})
                           .entry_of(game, analysis);
    book.at_once([&] { Grower(book, news.visits).record(game, news); });
  }

  Analysis analyze_one(Engine&& engine, const Game& game) const {
    catch_interrupts();
    const std::string reliability =
        reliability_of(engine.model(), engine.variant().rules(), !scope().bare);
    const std::size_t shown = lines.value_or(5);
    if (!json) {
      fmt::print("{}{}\n{}\n{}", describe(provenance_of(engine)), reliability, describe(game),
                 game.over() ? "" : routes_report(game) + "\n");
      std::fflush(stdout);
    }
    Analysis analysis = think_aloud(engine, game);
    if (json) {
      Json answer = with_reasons(analysis_json(game, analysis), game, analysis, shown);
      answer["reliability"] = reliability;
      print_json(with_provenance(provenance_of(engine), answer));
    } else if (!game.over()) {
      fmt::print("{}{}", analysis_report(analysis, shown), reasons_report(game, analysis, shown));
    }
    return analysis;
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

  [[nodiscard]] std::vector<RecordedGame> listed_positions(const Model& model) const {
    const RulesChoice choice = engine_flags.rules.choice(engine_flags.book.rules_or(model.rules()));
    const std::string text = read_text_file(positions.value(), 4 << 20);
    std::vector<RecordedGame> records =
        naming_source(*positions, [&] { return parse_position_list(text, choice); });
    std::set<std::string> warnings;
    for (const RecordedGame& record : records)
      warnings.insert(record.warnings.begin(), record.warnings.end());
    for (const std::string& warning : warnings) warn(fmt::format("{}: {}", *positions, warning));
    return records;
  }

  /// Asks about the records that have the engine's rules. Each answer goes into `ready`.
  void ask_about(const std::vector<RecordedGame>& records, Engine& engine,
                 std::optional<Book>& book, std::map<std::size_t, std::string>& ready) const {
    const Provenance provenance = provenance_of(engine);
    for (std::size_t i = 0; i < records.size(); ++i) {
      if (records[i].rules != engine.variant().rules()) continue;
      const Game game = replay(records[i], engine.variant());
      const auto done = [this, &ready, &book, &engine, i, game,
                         provenance](const std::optional<Analysis>& analysis) {
        if (!analysis || analysis->stopped == Stop::kCancelled) return;
        if (book) keep(*book, engine.setup(), game, *analysis);
        ready[i] = json ? (i > 0 ? "," : "") +
                              json_line(with_provenance(provenance, analysis_json(game, *analysis)))
                        : analysis_row(game, *analysis, provenance);
      };
      engine.add({.game = game,
                  .effort = effort.resolve(),
                  .watcher = {.most_moves = json ? lines.value_or(kMaxMoves) : 1},
                  .done = done,
                  .scope = scope()});
    }
  }

  /// Prints each answer as soon as those before it are there, so that few need be kept.
  void analyze_all(EngineSetup setup) const {
    const std::vector<RecordedGame> records = listed_positions(setup.model);
    catch_interrupts();
    std::vector<Rules> done;
    std::vector<Provenance> provenances;
    std::map<std::size_t, std::string> ready;
    std::size_t printed = 0;
    for (const RecordedGame& record : records) {
      if (std::ranges::count(done, record.rules) > 0) continue;
      setup.rules = done.emplace_back(record.rules.value());
      std::optional<Book> book = book_to_add_to(setup.rules);
      Engine engine = start_engine(setup);
      if (json && provenances.empty()) fmt::print(R"({{"positions":[)");
      provenances.push_back(provenance_of(engine));
      ask_about(records, engine, book, ready);
      for (bool open = true; open; std::fflush(stdout)) {
        open = engine.step();
        for (; ready.contains(printed); ready.erase(printed++)) fmt::print("{}", ready[printed]);
      }
    }
    const Json rest = with_provenance(provenances, {{"complete", printed == records.size()}});
    if (json) fmt::print("],{}\n", json_line(rest).substr(1));
    if (printed < records.size()) {
      fmt::print(stderr, "note: stopped after {} of {} positions\n", printed, records.size());
    }
  }
};

}  // namespace

void declare_analyze(CLI::App& app) { attach<Analyze>(app); }

}  // namespace tablut
