#include <fmt/format.h>

#include "core/base/counted.h"
#include "core/base/json.h"
#include "core/limits.h"
#include "tools/cli/compute_flags.h"
#include "tools/cli/status_lines.h"
#include "tools/cli/training/commands.h"
#include "tools/cli/training/run_flags.h"
#include "tools/cli/training/terminal_observer.h"
#include "tools/experiments/tune/schedule.h"
#include "tools/report/render.h"

namespace tablut {
namespace {

struct Tune {
  std::optional<std::string> config;
  std::optional<std::string> from;
  std::vector<std::string> tries;
  TuneOptions options;
  BudgetFlags budget;
  RulesFlags rules;
  ComputeFlags compute;
  bool json = false;

  void declare(CLI::App& app) {
    app.description("Train several settings over several seeds, and rate them in one pool");
    app.footer(
        "Example: tablut tune --out tuning --minutes 1 --try search.simulations=8,32 \\\n"
        "           --try \"network.width=64 network.layers=1\"");
    app.add_option("--out", options.folder,
                   "A folder for the runs; those already there are used again")
        ->type_name("DIR")
        ->required()
        ->check([](const std::string& text) { return text.empty() ? "the name is empty" : ""; });
    app.add_option("--config", config, "The base: a training preset or file")
        ->type_name("NAME|FILE");
    app.add_option("--from", from, "A checkpoint or run that every network starts from")
        ->type_name("MODEL");
    app.add_option("--try", tries,
                   "Changes to the base, with commas for several values; repeatable")
        ->type_name("\"KEY=VALUE ...\"")
        ->allow_extra_args(false)
        ->required();
    app.add_option("--seeds", options.seeds, "Networks for each setting; 3 by default")
        ->check(CLI::Range(1, 20));
    budget.declare(app);
    app.add_option("--games", options.games, "Rating games for each network; 400 by default")
        ->check(CLI::Range(2, 100'000));
    CLI::Option* const visits =
        app.add_option("--visits", options.visits, "Visits a move in those games; 32 by default")
            ->check(CLI::Range(1, static_cast<int>(kMaxVisits)));
    app.add_option("--movetime", options.movetime_ms, "Or milliseconds, so that speed counts")
        ->check(CLI::Range(1, 60'000))
        ->excludes(visits);
    rules.declare(app);
    compute.declare(app);
    declare_json_flag(app, json);
  }

  void run() const {
    RunRequest base = run_request(rules, compute);
    base.config = config;
    base.from = from;
    budget.add_to(base);
    const std::vector<Candidate> candidates = candidates_for(base, tries, warn);
    fmt::print(stderr, "{}, {} each, of {}.\n", counted(candidates.size(), "setting"),
               counted(options.seeds, "seed"), describe_budget(candidates.front().config));
    catch_interrupts();
    TerminalObserver observer;
    const Json result =
        tune(candidates, options, {compute.device(), compute.threads, observer}, warn);
    observer.clear();
    if (json) {
      print_json(result);
    } else {
      fmt::print("{}", render("tune.txt", result));
    }
  }
};

}  // namespace

void declare_tune(CLI::App& app) { attach<Tune>(app); }

}  // namespace tablut
