#include <fmt/format.h>

#include <chrono>
#include <random>

#include "core/limits.h"
#include "tools/cli/collection_flags.h"
#include "tools/cli/commands.h"
#include "tools/cli/compute_flags.h"
#include "tools/cli/engine_flags.h"
#include "tools/cli/flags.h"
#include "tools/cli/status_lines.h"
#include "tools/web/server.h"

namespace tablut {
namespace {

struct Serve {
  int port = 8909;
  int max_visits = SearchOptions().max_visits;
  std::vector<std::string> model_names;
  std::string library;
  std::vector<std::string> sources;
  GameFlags game_flags;
  RulesFlags rules;
  ComputeFlags compute;
  AnalyzerOptions analyzer;
  BookFlag book;

  void declare(CLI::App& app) {
    app.description("Serve an analysis board to a browser on this machine");
    app.footer("Example: tablut serve game.otg");
    app.add_option("--port", port, fmt::format("{} by default, and 0 for any that is free", port))
        ->check(CLI::Range(0, 65535));
    app.add_option("--model", model_names, "A checkpoint or run directory to offer; repeatable")
        ->type_name("MODEL")
        ->allow_extra_args(false);
    app.add_option("--max-visits", max_visits,
                   fmt::format("The most for one search or review; {} by default", max_visits))
        ->check(CLI::Range(1, kMaxVisits));
    app.add_option("--library", library, "The folder for your games, in place of the usual one")
        ->type_name("FOLDER");
    app.add_option(
           "--games", sources,
           "A file, folder, run or study with more games for openings and puzzles; repeatable")
        ->type_name("PATH")
        ->allow_extra_args(false);
    game_flags.declare(app);
    rules.declare(app);
    compute.declare(app);
    declare_memory_option(app, analyzer);
    book.declare(app, /*adds=*/true);
  }

  void run() const {
    ServerOptions options;
    options.port = port;
    SearchOptions& search = options.search;
    search.device = compute.device();
    search.analyzer = analyzer;
    search.analyzer.threads = compute.threads;
    search.analyzer.book = book.shelf();
    search.max_visits = max_visits;
    search.seed = compute.seed ? static_cast<std::uint64_t>(*compute.seed) : std::random_device()();
    search.warn = warn;
    for (const std::string& name : model_names) search.models.emplace_back(name, warn);
    search.models.emplace_back();

    const std::optional<Rules> usual = book.rules_or(search.models.front().rules());
    const RecordedGame record = game_flags.record(rules.choice(usual));
    options.rules = record.rules.value();
    options.choice = keeping_own_rules(rules, usual);
    if (game_flags.file || game_flags.position || !game_flags.moves.empty() ||
        options.choice.unnamed)
      options.game = record;

    if (!sources.empty())
      search.games = std::make_shared<const GameSet>(read_game_set(sources, options.choice));
    options.library = library.empty() ? usual_library_folder() : std::filesystem::absolute(library);

    if (book.names_a_file()) options.book = std::filesystem::absolute(book.name);

    catch_interrupts();
    const WebServer server(options);
    fmt::print(
        "The board is at http://127.0.0.1:{}/ (Ctrl-C stops it)\nYour games are kept in {}\n",
        server.port(), options.library.string());
    std::fflush(stdout);
    while (!interrupted()) std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }
};

}  // namespace

void declare_serve(CLI::App& app) { attach<Serve>(app); }

}  // namespace tablut
