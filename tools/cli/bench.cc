#include <fmt/format.h>

#include <cmath>
#include <set>

#include "core/text.h"
#include "models/learners.h"
#include "tools/bench/benchmarks.h"
#include "tools/bench/shard_costs.h"
#include "tools/cli/commands.h"
#include "tools/cli/flags.h"
#include "tools/cli/output.h"
#include "training/stages.h"

namespace tablut {
namespace {

/// The table of results, printed as it fills unless it is wanted as JSON.
class Results {
 public:
  explicit Results(bool json) : out_(json ? stderr : stdout) {
    fmt::print(out_, "{:<44}{:>14}{:>14}{:>8}\n", "", "a second", "baseline", "ratio");
  }

  /// The rows from here on are of this network.
  void begin(const Weights& weights) {
    family_ = weights.architecture.family;
    fmt::print(out_, "\n{}: {}\n", weights.architecture.family, describe(weights));
  }

  void add(const std::string& stage, double rate, std::optional<double> baseline = std::nullopt) {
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

  Json rows = Json::array();

 private:
  std::FILE* out_;
  Json family_;
};

struct Advice {
  int threads = 1;
  int batch = 1;
  double speed = 0;
};

struct Bench {
  std::optional<std::string> config_name;
  double seconds = 1;
  std::vector<int> shards;
  RulesFlags rules;
  ComputeFlags compute;
  bool json = false;

  void declare(CLI::App& app) {
    app.description("Measure each stage beside its baseline, and recommend settings");
    app.footer(
        "Baselines: playing every move, for perft; plain eager LibTorch, for the network and "
        "for\n"
        "training; the bare network at the same batch, for self-play.\n\n"
        "Example: tablut bench --set network.blocks=6 --set network.channels=64");
    app.add_option("--config", config_name, "A training preset or file; cpu or gpu by default")
        ->type_name("NAME|FILE");
    app.add_option("--seconds", seconds, "Time for each figure; 1 by default")
        ->check(CLI::Range(0.01, 600.0));
    app.add_option("--shards", shards, "Only measure what runs of so many shards cost a trainer")
        ->type_name("N,...")
        ->delimiter(',')
        ->check(CLI::Range(1, 1'000'000));
    rules.declare(app);
    compute.declare(app);
    declare_json_flag(app, json);
  }

  /// Tries self-play at each size. More threads or a larger batch must gain clearly to be advised.
  [[nodiscard]] Advice try_self_play(RunConfig config, const Variant& variant, Evaluator& network,
                                     const std::vector<int>& batches, Results& results) const {
    Advice best;
    for (const int threads : std::set{(compute.threads + 1) / 2, compute.threads}) {
      for (const int batch : batches) {
        config.self_play.games_per_thread = 2 * batch;
        const double speed = self_play_speed(config, compute.device(), threads, seconds);
        results.add(fmt::format("self-play evaluations, batch {}, threads {}", batch, threads),
                    speed, network_speed(variant, network, batch, threads, seconds));
        if (speed > 1.05 * best.speed) best = {.threads = threads, .batch = batch, .speed = speed};
      }
    }
    return best;
  }

  // NOLINTNEXTLINE(modernize-use-nodiscard): only the config's own family gives the advice.
  Advice measure_family(const RunConfig& config, const Variant& variant, Results& results) const {
    const Device device = compute.device();
    const Weights weights = random_weights(config.network, config.seed);
    const auto tuned = make_evaluator(variant, weights, device);
    const auto plain = make_plain_evaluator(variant, weights, device);
    const std::vector<int> batches =
        device.cuda ? std::vector{64, 128, 512} : std::vector{1, 8, 32};
    results.begin(weights);
    for (const int batch : batches) {
      results.add(fmt::format("network evaluations, batch {}, threads 1", batch),
                  network_speed(variant, *tuned, batch, 1, seconds),
                  network_speed(variant, *plain, batch, 1, seconds));
    }
    const Advice advice = try_self_play(config, variant, *tuned, batches, results);
    for (const int threads :
         std::set{trainer_threads(device, compute.threads), device.cuda ? 1 : compute.threads}) {
      results.add(
          fmt::format("training positions, batch {}, threads {}", config.training.batch, threads),
          training_speed(config, make_learner, device, threads, seconds),
          training_speed(config, make_plain_learner, device, threads, seconds));
    }
    return advice;
  }

  void measure_shards(const RunConfig& config) const {
    Json rows = Json::array();
    std::FILE* const out = json ? stderr : stdout;
    fmt::print(out, "{:>9}{:>13}{:>11}{:>10}{:>10}{:>9}{:>10}{:>9}{:>7}\n", "shards", "positions",
               "window", "resume", "open all", "look", "list all", "take in", "draw");
    fmt::print(out, "{:>43}{:>10}{:>9}{:>10}{:>9}{:>7}\n", "s", "s", "ms", "ms", "ms", "us");
    measure_shard_costs(config, shards, seconds, [&](const ShardCosts& costs) {
      rows.push_back({{"shards", costs.shards},
                      {"positions", costs.positions},
                      {"window", costs.window},
                      {"resume", costs.resume},
                      {"open_all", costs.open_all},
                      {"look", costs.look},
                      {"list_all", costs.list_all},
                      {"take_in", costs.take_in},
                      {"draw", costs.draw}});
      fmt::print(out, "{:>9}{:>13}{:>11}{:10.2f}{:10.2f}{:9.3f}{:10.1f}{:9.1f}{:7.1f}\n",
                 with_commas(costs.shards), with_commas(costs.positions), with_commas(costs.window),
                 costs.resume, costs.open_all, 1000 * costs.look, 1000 * costs.list_all,
                 1000 * costs.take_in, 1e6 * costs.draw);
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
    const Variant variant(config.rules);
    fmt::print(stderr, "{} rules, on {}.\n", describe(config.rules), device.name());
    Results results(json);
    results.add("perft nodes", perft_speed(variant, seconds), played_perft_speed(variant, seconds));
    results.add("Gumbel leaves, free evaluator", gumbel_speed(variant, config, seconds));
    results.add("PUCT leaves, free evaluator", puct_speed(variant, seconds));
    const Advice advice = measure_family(config, variant, results);
    std::erase_if(request.assignments, [](const std::string& assignment) {
      return lower_case(trimmed(assignment)).starts_with("network.");
    });
    for (const Family& family : families()) {
      if (family.name == config.network.family) continue;
      RunRequest other = request;
      other.assignments.push_back(fmt::format("network.family={}", family.name));
      measure_family(resolve_config(other), variant, results);
    }

    if (json) {
      print_json({{"device", device.name()},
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
