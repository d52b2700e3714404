#include <fmt/format.h>

#include <cmath>
#include <set>

#include "models/plain_evaluator.h"
#include "tools/bench/benchmarks.h"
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

  void add(const std::string& stage, double rate, std::optional<double> baseline = std::nullopt) {
    rows.push_back({{"stage", stage},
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
};

struct Advice {
  int threads = 1;
  int batch = 1;
  double speed = 0;
};

struct Bench {
  std::optional<std::string> config_name;
  double seconds = 1;
  RulesFlags rules;
  ComputeFlags compute;
  bool json = false;

  void declare(CLI::App& app) {
    app.description("Measure each stage beside its baseline, and recommend settings");
    app.footer(
        "Baselines: playing every move, for perft; plain eager LibTorch, for the network; the "
        "bare\n"
        "network at the same batch, for self-play.\n\n"
        "Example: tablut bench --set network.blocks=6 --set network.channels=64");
    app.add_option("--config", config_name, "A training preset or file; cpu or gpu by default")
        ->type_name("NAME|FILE");
    app.add_option("--seconds", seconds, "Time for each figure; 1 by default")
        ->check(CLI::Range(0.01, 600.0));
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

  void run() const {
    const Device device = compute.device();
    RunRequest request = run_request(rules, compute);
    request.config = config_name.value_or(device.cuda ? "gpu" : "cpu");
    const RunConfig config = resolve_config(request);
    const Variant variant(config.rules);
    const Weights weights = random_weights(config.network, config.seed);
    const auto tuned = make_evaluator(variant, weights, device);
    const auto plain = make_plain_evaluator(variant, weights, device);
    const std::vector<int> batches =
        device.cuda ? std::vector{64, 128, 512} : std::vector{1, 8, 32};
    fmt::print(stderr, "{} rules, {}, on {}.\n", describe(config.rules), describe(weights),
               device.name());

    catch_interrupts();
    Results results(json);
    results.add("perft nodes", perft_speed(variant, seconds), played_perft_speed(variant, seconds));
    results.add("Gumbel leaves, free evaluator", gumbel_speed(variant, config, seconds));
    results.add("PUCT leaves, free evaluator", puct_speed(variant, seconds));
    for (const int batch : batches) {
      results.add(fmt::format("network evaluations, batch {}, threads 1", batch),
                  network_speed(variant, *tuned, batch, 1, seconds),
                  network_speed(variant, *plain, batch, 1, seconds));
    }
    const Advice advice = try_self_play(config, variant, *tuned, batches, results);
    const int threads = trainer_threads(device, compute.threads);
    results.add(
        fmt::format("training positions, batch {}, threads {}", config.training.batch, threads),
        training_speed(config, device, threads, seconds));

    if (json) {
      print_json({{"device", device.name()},
                  {"results", results.rows},
                  {"recommended",
                   {{"threads", advice.threads},
                    {"batch", advice.batch},
                    {"games_per_thread", 2 * advice.batch}}}});
    } else {
      fmt::print("\nRecommended for self-play: --threads {} --set selfplay.games_per_thread={}\n",
                 advice.threads, 2 * advice.batch);
    }
  }
};

}  // namespace

void declare_bench(CLI::App& app) { attach<Bench>(app); }

}  // namespace tablut
