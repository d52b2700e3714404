#include <fmt/format.h>

#include "core/base/json.h"
#include "tools/cli/compute_flags.h"
#include "tools/cli/flags.h"
#include "tools/cli/status_lines.h"
#include "tools/cli/training/commands.h"
#include "tools/cli/training/run_flags.h"
#include "tools/cli/training/terminal_observer.h"
#include "tools/experiments/runs/rated_run.h"
#include "tools/report/render.h"
#include "training/data/run_checkpoints.h"

namespace tablut {
namespace {

struct Rate {
  std::vector<std::string> models;
  RulesFlags rules;
  int checkpoints = 8;
  std::optional<std::string> games;
  std::optional<std::string> visits;
  ComputeFlags compute;
  bool json = false;

  void declare(CLI::App& app) {
    app.description("Rate a run's checkpoints, or several models, against the shipped network");
    app.footer(
        "Examples:\n  tablut rate runs/quickstart --games 100\n  tablut rate runs/a runs/b old.h5 "
        "--rules saami");
    app.add_option("--dir,model", models, "A run directory; or several runs and networks")
        ->type_name("MODEL")
        ->required();
    app.add_option("--checkpoints", checkpoints, "How many to rate, evenly spaced; 8 by default")
        ->check(CLI::Range(1, 100));
    app.add_option("--games", games, "Games in a match, in place of rating.games")
        ->type_name("INT");
    app.add_option("--visits", visits, "Visits a move, in place of rating.visits")
        ->type_name("INT");
    rules.declare(app);
    compute.declare(app);
    declare_json_flag(app, json);
  }

  [[nodiscard]] RunRequest request() const {
    RunRequest request = run_request({}, compute);
    if (games) request.assignments.push_back("rating.games=" + *games);
    if (visits) request.assignments.push_back("rating.visits=" + *visits);
    return request;
  }

  void run() const {
    const bool has_rules = rules.rules || !rules.assignments.empty();
    if (models.size() == 1 && names_a_run(models.front()) && !has_rules) {
      rate_checkpoints();
      return;
    }
    RunRequest usual = request();
    // A run's own ratings pause its training, and so are kept short.
    if (!games) usual.assignments.emplace_back("rating.games=200");
    if (!visits) usual.assignments.emplace_back("rating.visits=64");
    const RunConfig config = resolve_config(usual);
    const Rules wanted = rules.variant({read_model(models.front()).rules}).rules();
    catch_interrupts();
    TerminalObserver observer;
    const Json places = rate_models(models, wanted, config.rating, config.seed, warn,
                                    {compute.device(), compute.threads, observer});
    observer.clear();
    if (json) {
      print_json(places);
    } else {
      fmt::print("{}", render("placings.txt", places));
    }
  }

  void rate_checkpoints() const {
    const RunDirectory directory(models.front(), warn);
    directory.require_checkpoint();
    const RunConfig config = open_run(directory, request());
    catch_interrupts();

    TerminalObserver observer;
    const Json ratings =
        rate_run(directory, config, checkpoints, {compute.device(), compute.threads, observer});
    observer.clear();
    if (json) {
      print_json(ratings);
    } else {
      fmt::print("{}Report: {}\n", render("rate.txt", ratings), directory.report().string());
    }
  }
};

}  // namespace

void declare_rate(CLI::App& app) { attach<Rate>(app); }

}  // namespace tablut
