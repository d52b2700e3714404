#include <fmt/format.h>

#include "core/base/json.h"
#include "tools/cli/compute_flags.h"
#include "tools/cli/status_lines.h"
#include "tools/cli/training/commands.h"
#include "tools/cli/training/run_flags.h"
#include "tools/cli/training/terminal_observer.h"
#include "tools/experiments/runs/rated_run.h"
#include "tools/report/render.h"

namespace tablut {
namespace {

struct Rate {
  std::string path;
  int checkpoints = 8;
  std::optional<std::string> games;
  std::optional<std::string> visits;
  ComputeFlags compute;
  bool json = false;

  void declare(CLI::App& app) {
    app.description("Fit Elo over a run's checkpoints, and bring its report up to date");
    app.footer("Example: tablut rate --dir runs/quickstart --games 100");
    app.add_option("--dir,dir", path, "The run directory")->type_name("DIR")->required();
    app.add_option("--checkpoints", checkpoints, "How many to rate, evenly spaced; 8 by default")
        ->check(CLI::Range(1, 100));
    app.add_option("--games", games, "Games in a match, in place of rating.games")
        ->type_name("INT");
    app.add_option("--visits", visits, "Visits a move, in place of rating.visits")
        ->type_name("INT");
    compute.declare(app);
    declare_json_flag(app, json);
  }

  void run() const {
    const RunDirectory directory(path, warn);
    directory.require_checkpoint();
    RunRequest request = run_request({}, compute);
    if (games) request.assignments.push_back("rating.games=" + *games);
    if (visits) request.assignments.push_back("rating.visits=" + *visits);
    const RunConfig config = open_run(directory, request);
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
