#include <fmt/ranges.h>

#include "core/base/counted.h"
#include "core/base/json.h"
#include "core/limits.h"
#include "core/wording.h"
#include "tools/cli/compute_flags.h"
#include "tools/cli/training/commands.h"
#include "tools/cli/training/run_flags.h"
#include "tools/cli/training/terminal_onlooker.h"
#include "tools/experiments/tune/trial.h"

namespace tablut {
namespace {

struct Tune {
  std::string out;
  std::optional<std::string> config;
  std::vector<std::string> tries;
  int seeds = TrialOptions().seeds;
  int games = TrialOptions().games;
  PlayerSpec player;
  BudgetFlags budget;
  RulesFlags rules;
  ComputeFlags compute;
  bool json = false;

  void declare(CLI::App& app) {
    app.description("Train several settings over several seeds, and rate them in one pool");
    app.footer(
        "Example: tablut tune --out tuning --minutes 1 --try search.simulations=8,32 \\\n"
        "           --try \"network.width=64 network.layers=1\"");
    app.add_option("--out", out, "A folder for the runs; those already there are used again")
        ->type_name("DIR")
        ->required()
        ->check([](const std::string& text) { return text.empty() ? "the name is empty" : ""; });
    app.add_option("--config", config, "The base: a training preset or file")
        ->type_name("NAME|FILE");
    app.add_option("--try", tries,
                   "Changes to the base, with commas for several values; repeatable")
        ->type_name("\"KEY=VALUE ...\"")
        ->allow_extra_args(false)
        ->required();
    app.add_option("--seeds", seeds, "Networks for each setting; 3 by default")
        ->check(CLI::Range(1, 20));
    budget.declare(app);
    app.add_option("--games", games, "Rating games for each network; 400 by default")
        ->check(CLI::Range(2, 100'000));
    CLI::Option* const visits =
        app.add_option("--visits", player.visits, "Visits a move in those games; 32 by default")
            ->check(CLI::Range(1, static_cast<int>(kMaxVisits)));
    app.add_option("--movetime", player.movetime_ms, "Or milliseconds, so that speed counts")
        ->check(CLI::Range(1, 60'000))
        ->excludes(visits);
    rules.declare(app);
    compute.declare(app);
    declare_json_flag(app, json);
  }

  void run() const {
    RunRequest base = run_request(rules, compute);
    base.config = config;
    budget.add_to(base);
    const std::vector<Candidate> candidates = candidates_for(base, tries);
    fmt::print(stderr, "{}, {} each, of {}.\n", counted(candidates.size(), "setting"),
               counted(seeds, "seed"), describe_budget(candidates.front().config));
    catch_interrupts();
    TerminalOnlooker onlooker;
    const std::vector<TrialResult> trained = run_trial(
        candidates, {out, seeds, games, player, compute.device(), compute.threads, warn}, onlooker);
    onlooker.clear();

    Json rows = Json::array();
    std::string table = fmt::format("{:>6}{:>15}{:>12}{:>9}  {}\n", "Elo", "95% interval",
                                    "positions", "seconds", "setting: each seed's Elo");
    for (std::size_t i = 0; i < trained.size(); ++i) {
      const auto& [each, mean, interval] = trained[i].gain;
      rows.push_back({{"setting", candidates[i].name},
                      {"elo", mean},
                      {"elo_interval", interval ? Json(*interval) : Json()},
                      {"seed_elos", each},
                      {"positions", std::llround(trained[i].positions)},
                      {"seconds", trained[i].seconds},
                      {"runs", trained[i].runs}});
      table += fmt::format("{:+6.0f}{:>15}{:>12}{:9.0f}  {}: {:+.0f}\n", mean,
                           interval ? fmt::format("{:+.0f}", fmt::join(*interval, " to ")) : "",
                           with_commas(std::llround(trained[i].positions)), trained[i].seconds,
                           candidates[i].name, fmt::join(each, " "));
    }
    if (json) {
      print_json({{"seeds", seeds}, {"settings", rows}});
    } else {
      fmt::print("{}\n{}\n", table,
                 seeds == 1 ? "With one seed, a gain cannot be told from luck."
                            : "A setting whose interval holds 0 has not been told from the base.");
    }
  }
};

}  // namespace

void declare_tune(CLI::App& app) { attach<Tune>(app); }

}  // namespace tablut
