#include "tools/cli/bench/performance_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/builtin.h"
#include "core/base/counted.h"
#include "core/version.h"
#include "core/wording.h"
#include "models/checkpoint.h"
#include "models/device.h"
#include "tools/arena/openings.h"
#include "tools/arena/statistics.h"
#include "tools/cli/bench/benchmarks.h"
#include "tools/cli/program.h"

namespace tablut {
namespace {

using LinePrinter = std::function<void(const std::string&)>;

/// The two take turns, since a machine's speed wanders, and each gives its median of three.
std::string speed_row(const std::string& what, const std::function<double()>& measure,
                      std::string_view baseline, const std::function<double()>& measure_baseline) {
  std::array<double, 3> rates{};
  std::array<double, 3> baselines{};
  for (std::size_t turn = 0; turn < rates.size(); ++turn) {
    rates[turn] = measure();
    baselines[turn] = measure_baseline();
  }
  std::ranges::sort(rates);
  std::ranges::sort(baselines);
  return fmt::format("| {} | {} | {}: {} | {:.1f} |", what, with_commas(std::llround(rates[1])),
                     baseline, with_commas(std::llround(baselines[1])), rates[1] / baselines[1]);
}

void print_family(const RunConfig& config, const BenchOptions& options, const LinePrinter& print) {
  const Variant variant(config.rules);
  const Weights weights = random_weights(config.network, config.seed);
  const auto compare = [&](const std::string& what, const std::function<double(Device)>& speed) {
    print(speed_row(
        fmt::format("`{}` {}", config.network.family, what), [&] { return speed(options.device); },
        "LibTorch", [&] { return speed(through_libtorch(options.device)); }));
  };
  const int batch = searches_on_gpu(config.network, options.device) ? 128 : 32;
  compare(fmt::format("evaluations, batch {}, 1 thread", batch), [&](Device device) {
    return network_speed(variant, *make_evaluator(variant, weights, device), batch, 1,
                         options.seconds);
  });
  compare("self-play evaluations, " + counted(options.threads, "thread"), [&](Device device) {
    return self_play_speed(config, device, options.threads, options.seconds);
  });
  compare("training positions, 1 thread",
          [&](Device device) { return training_speed(config, device, 1, options.seconds); });
}

std::string strength_row(const std::string& preset, const BenchOptions& options,
                         const StrengthOptions& strength) {
  const Checkpoint network = shipped_network(preset).value();
  const Variant variant(network.rules);
  const auto player = [&](std::string_view kind) {
    return parse_player(fmt::format("{}:movetime={}", kind, strength.movetime_ms));
  };
  const MatchOptions match{.games = strength.games, .threads = options.threads};
  const std::vector<MatchGame> games = play_match(
      make_contestant(player("mcts"), make_evaluator(variant, network.weights, options.device)),
      make_contestant(player("alphabeta"), nullptr),
      default_openings(variant, (match.games + 1) / 2, match.seed), match,
      [](auto /*so_far*/) { return !interrupted(); });
  if (std::ssize(games) < match.games) throw std::runtime_error("stopped before the last figure");
  const MatchSummary summary = summarise(games);
  return fmt::format("| Score under `{}` | {:.0f}% ({:.0f}–{:.0f}%) | `alphabeta`: {:.0f}% | |",
                     preset, 100 * summary.score, 100 * summary.score_interval[0],
                     100 * summary.score_interval[1], 100 * (1 - summary.score));
}

}  // namespace

void measure_performance(const RunRequest& request, const BenchOptions& options,
                         const StrengthOptions& strength, const LinePrinter& print) {
  const std::vector<RunConfig> configs = config_of_each_family(request);
  const Variant variant(configs.front().rules);
  print(fmt::format("Measured with tablut {} on {}, using {}.", kVersion,
                    describe_hardware(options.device), counted(options.threads, "thread")));
  print(fmt::format("Speeds are a second's work under `{}`, each the median of three runs of {} s.",
                    describe(variant.rules()), options.seconds));
  for (const RunConfig& config : configs)
    print(fmt::format("The `{}` network has {}.", config.network.family, describe(config.network)));
  print(fmt::format(
      "Scores are the shipped network's, over {} at {} ms a move for both players, with 95% "
      "intervals.",
      counted(strength.games, "game"), strength.movetime_ms));
  print("\n| Measure | Result | Baseline | Ratio |\n|---|---|---|---|");

  print(speed_row(
      "Perft nodes, 1 thread", [&] { return perft_speed(variant, options.seconds); },
      "Playing each move", [&] { return played_perft_speed(variant, options.seconds); }));
  for (const RunConfig& config : configs) print_family(config, options, print);
  for (const std::string& preset : builtin_names("rules"))
    print(strength_row(preset, options, strength));
}

}  // namespace tablut
