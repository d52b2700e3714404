#include <fmt/ranges.h>

#include <stdexcept>

#include "core/limits.h"
#include "tools/cli/commands.h"
#include "tools/cli/flags.h"
#include "tools/cli/output.h"
#include "tools/cli/training_monitor.h"
#include "tools/tune/candidates.h"
#include "tools/tune/pool.h"
#include "training/data/run_checkpoints.h"
#include "training/whole_run.h"

namespace tablut {
namespace {

void stop_if_interrupted() {
  if (interrupted()) throw std::runtime_error("stopped; the same command goes on from here");
}

/// A candidate's networks, and the means of what they took.
struct Trained {
  std::vector<std::string> runs;
  double positions = 0;
  double seconds = 0;
};

struct Tune {
  std::string out;
  std::optional<std::string> config;
  std::vector<std::string> tries;
  int seeds = 3;
  int games = 400;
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

  /// Seed by seed, so that a slow spell of the machine falls on every setting alike.
  void train(const std::vector<Candidate>& candidates) const {
    for (int seed = 0; seed < seeds; ++seed) {
      for (const Candidate& candidate : candidates) {
        const RunDirectory run(candidate.run_path(out, seed), warn);
        if (training_left(run, candidate.with_seed(seed)) == 0) continue;
        fmt::print(stderr, "Training {}, seed {} of {}.\n", candidate.name, seed + 1, seeds);
        std::optional<TrainingMonitor> monitor;
        train_network(run, candidate.with_seed(seed), compute.device(), compute.threads,
                      [&](const SelfPlay& self_play, const Trainer& trainer) {
                        return monitor.emplace(run, &self_play, &trainer).watcher();
                      });
        stop_if_interrupted();
      }
    }
  }

  [[nodiscard]] std::vector<Gain> rate(const std::vector<Candidate>& candidates,
                                       std::vector<Trained>& trained) const {
    const Variant variant(candidates.front().config.rules);
    PlayerSpec spec = player;
    spec.kind = PlayerSpec::Kind::kMcts;
    if (spec.visits == 0 && spec.movetime_ms == 0) spec.visits = 32;
    std::vector<Contestant> players;
    for (const Candidate& candidate : candidates) {
      Trained& networks = trained.emplace_back();
      for (int seed = 0; seed < seeds; ++seed) {
        networks.runs.push_back(candidate.run_path(out, seed));
        const Checkpoint last = read_latest_checkpoint(RunDirectory(networks.runs.back(), warn));
        networks.positions += last.progress.positions_used / seeds;
        networks.seconds += last.progress.total_seconds / seeds;
        players.push_back(
            make_contestant(spec, make_evaluator(variant, last.weights, compute.device())));
      }
    }
    StatusLines status;
    const MatchOptions options{.games = games,
                               .max_plies = candidates.front().config.self_play.max_plies,
                               .threads = compute.threads};
    const auto elos = rate_pool(players, variant, options, [&](double done) {
      status.update(
          [&] { return fmt::format("rating {} networks: {:.0f}%", players.size(), 100 * done); });
      return !interrupted();
    });
    stop_if_interrupted();
    return gains_over_base(elos.value(), seeds);
  }

  void run() const {
    RunRequest base = run_request(rules, compute);
    base.config = config;
    budget.add_to(base);
    const std::vector<Candidate> candidates = candidates_for(base, tries);
    fmt::print(stderr, "{} settings, {} seed{} each, of {}.\n", candidates.size(), seeds,
               seeds == 1 ? "" : "s", describe_budget(candidates.front().config));
    catch_interrupts();
    train(candidates);
    std::vector<Trained> trained;
    const std::vector<Gain> gains = rate(candidates, trained);

    Json rows = Json::array();
    std::string table = fmt::format("{:>6}{:>15}{:>12}{:>9}  {}\n", "Elo", "95% interval",
                                    "positions", "seconds", "setting: each seed's Elo");
    for (std::size_t i = 0; i < gains.size(); ++i) {
      const auto& [each, mean, interval] = gains[i];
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
