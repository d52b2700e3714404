#include <fmt/format.h>

#include <cmath>

#include "core/base/json.h"
#include "core/wording.h"
#include "tools/cli/bench/performance_table.h"
#include "tools/cli/bench/shard_costs.h"
#include "tools/cli/bench/suite.h"
#include "tools/cli/compute_flags.h"
#include "tools/cli/training/commands.h"
#include "tools/cli/training/run_flags.h"

namespace tablut {
namespace {

/// The table of results, printed as it fills unless it is wanted as JSON.
class Results final : public Scoreboard {
 public:
  explicit Results(bool json) : out_(json ? stderr : stdout) {
    fmt::print(out_, "{:<44}{:>14}{:>14}{:>8}\n", "", "a second", "baseline", "ratio");
  }

  void begin(const Weights& weights) override {
    family_ = weights.architecture.family;
    fmt::print(out_, "\n{}: {}\n", weights.architecture.family, describe(weights));
  }

  void note(const GpuCheck& check) override {
    checks.push_back({{"path", check.path},
                      {"family", family_},
                      {"passed", check.passed},
                      {"finding", check.finding}});
    fmt::print(out_, "{}\n", describe(check));
    std::fflush(out_);
  }

  void add(const std::string& stage, double rate, std::optional<double> baseline) override {
    rows.push_back({{"stage", stage},
                    {"family", family_},
                    {"per_second", rate},
                    {"baseline", baseline ? Json(*baseline) : Json()}});
    fmt::print(out_, "{:<44}{:>14}", stage, with_commas(std::llround(rate)));
    if (baseline)
      fmt::print(out_, "{:>14}{:8.2f}", with_commas(std::llround(*baseline)), rate / *baseline);
    fmt::print(out_, "\n");
    std::fflush(out_);
    if (interrupted()) throw std::runtime_error("stopped before the last figure");
  }

  Json checks = Json::array();
  Json rows = Json::array();

 private:
  std::FILE* out_;
  Json family_;
};

struct Bench {
  std::optional<std::string> config_name;
  double seconds = 1;
  std::vector<int> shards;
  bool markdown = false;
  StrengthOptions strength;
  RulesFlags rules;
  ComputeFlags compute;
  bool json = false;

  void declare(CLI::App& app) {
    app.description(
        "Check any GPU, measure each stage beside its baseline, and recommend settings");
    app.footer(
        "Baselines: playing every move, for perft; --backend libtorch, for the network and for\n"
        "training; and for self-play, first the bare network at the same batch, and then "
        "LibTorch.\n\n"
        "Example: tablut bench --set network.blocks=6 --set network.channels=64");
    app.add_option("--config", config_name, "A training preset or file; cpu or gpu by default")
        ->type_name("NAME|FILE");
    app.add_option("--seconds", seconds, "Time for each figure; 1 by default")
        ->check(CLI::Range(0.01, 600.0));
    app.add_option("--shards", shards, "Only measure the replay window, in runs of so many shards")
        ->type_name("N,...")
        ->delimiter(',')
        ->check(CLI::Range(1, 1'000'000));
    rules.declare(app);
    compute.declare(app);
    declare_json_flag(app, json);
    CLI::Option* const table =
        app.add_flag("--markdown", markdown, "Print the manual's table of speed and strength")
            ->excludes("--json", "--shards", "--backend");
    app.add_option("--games", strength.games, "Of each match in that table; 40 by default")
        ->check(CLI::Range(2, 100'000))
        ->needs(table);
    app.add_option("--movetime", strength.movetime_ms, "For each move of them; 10 by default")
        ->type_name("MS")
        ->check(CLI::Range(1, 60'000))
        ->needs(table);
  }

  void measure_shards(const RunConfig& config) const {
    Json rows = Json::array();
    std::FILE* const out = json ? stderr : stdout;
    fmt::print(out, "{:>9}{:>13}{:>11}{:>8}{:>10}{:>7}{:>10}{:>9}{:>7}{:>8}{:>11}{:>14}\n",
               "shards", "positions", "window", "resume", "open all", "look", "list all", "take in",
               "draw", "encode", "feed", "feed");
    fmt::print(out, "{:>41}{:>10}{:>7}{:>10}{:>9}{:>7}{:>8}{:>11}{:>14}\n", "s", "s", "ms", "ms",
               "ms", "us", "us", "a second", "a CPU second");
    measure_shard_costs(config, shards, compute.threads, seconds, [&](const ShardCosts& costs) {
      rows.push_back({{"shards", costs.shards},
                      {"positions", costs.positions},
                      {"window", costs.window},
                      {"resume", costs.resume},
                      {"open_all", costs.open_all},
                      {"look", costs.look},
                      {"list_all", costs.list_all},
                      {"take_in", costs.take_in},
                      {"draw", costs.draw},
                      {"encode", costs.encode},
                      {"feed", costs.feed},
                      {"feed_by_cpu_time", costs.feed_by_cpu_time}});
      fmt::print(
          out, "{:>9}{:>13}{:>11}{:8.2f}{:10.2f}{:7.3f}{:10.1f}{:9.1f}{:7.2f}{:8.2f}{:>11}{:>14}\n",
          with_commas(costs.shards), with_commas(costs.positions), with_commas(costs.window),
          costs.resume, costs.open_all, 1000 * costs.look, 1000 * costs.list_all,
          1000 * costs.take_in, 1e6 * costs.draw, 1e6 * costs.encode,
          with_commas(std::llround(costs.feed)), with_commas(std::llround(costs.feed_by_cpu_time)));
      if (interrupted()) throw std::runtime_error("stopped before the last figure");
    });
    if (json) print_json({{"results", rows}});
  }

  void run() const {
    const Device device = compute.device();
    RunRequest request = run_request(rules, compute);
    request.config = config_name.value_or(device.cuda ? "gpu" : "cpu");
    const RunConfig config = resolve_config(request);
    catch_interrupts();
    if (!shards.empty()) {
      measure_shards(config);
      return;
    }
    const BenchOptions options{device, compute.threads, seconds};
    if (markdown) {
      measure_performance(request, options, strength, [](const std::string& line) {
        fmt::print("{}\n", line);
        std::fflush(stdout);
        if (interrupted()) throw std::runtime_error("stopped before the last figure");
      });
      return;
    }
    fmt::print(stderr, "{} rules, on {}.\n", describe(config.rules), device.name());
    Results results(json);
    const BenchAdvice advice = run_benchmarks(request, options, results);

    if (json) {
      print_json({{"device", device.name()},
                  {"checks", results.checks},
                  {"results", results.rows},
                  {"recommended",
                   {{"threads", advice.threads},
                    {"batch", advice.batch},
                    {"games_per_thread", 2 * advice.batch}}}});
    } else {
      fmt::print(
          "\nRecommended for self-play with {}: --threads {} --set selfplay.games_per_thread={}\n",
          config.network.family, advice.threads, 2 * advice.batch);
    }
  }
};

}  // namespace

void declare_bench(CLI::App& app) { attach<Bench>(app); }

}  // namespace tablut
