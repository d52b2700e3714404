#include "tools/cli/bench/suite.h"

#include <fmt/format.h>

#include <set>

#include "core/base/text.h"
#include "models/checked_gpu.h"
#include "tools/cli/bench/benchmarks.h"
#include "training/stages.h"

namespace tablut {
namespace {

/// Tries self-play at each size. More threads or a larger batch must gain clearly to be advised.
BenchAdvice try_self_play(RunConfig config, const Variant& variant, Evaluator& network,
                          const std::vector<int>& batches, const BenchOptions& options,
                          Scoreboard& results) {
  BenchAdvice best;
  for (const int threads : std::set{(options.threads + 1) / 2, options.threads}) {
    for (const int batch : batches) {
      config.self_play.games_per_thread = 2 * batch;
      const double speed = self_play_speed(config, options.device, threads, options.seconds);
      results.add(fmt::format("self-play evaluations, batch {}, threads {}", batch, threads), speed,
                  network_speed(variant, network, batch, threads, options.seconds));
      if (speed > 1.05 * best.speed) best = {.threads = threads, .batch = batch, .speed = speed};
    }
  }
  return best;
}

BenchAdvice measure_family(const RunConfig& config, const Variant& variant,
                           const BenchOptions& options, Scoreboard& results) {
  const Device device = options.device;
  const Weights weights = random_weights(config.network, config.seed);
  const bool kernel = searches_on_gpu(config.network, device);
  results.begin(weights);
  if (device.cuda && device.backend == Backend::kTuned) {
    if (kernel) results.note(CheckedGpu::real().check_kernel(config.network, device));
    results.note(CheckedGpu::real().check_graph(config.network, config.training, device));
  }
  const auto tuned = make_evaluator(variant, weights, device);
  const auto plain = make_evaluator(variant, weights, through_libtorch(device));
  const std::vector<int> batches = kernel ? std::vector{64, 128, 512} : std::vector{1, 8, 32};
  for (const int batch : batches) {
    results.add(fmt::format("network evaluations, batch {}, threads 1", batch),
                network_speed(variant, *tuned, batch, 1, options.seconds),
                network_speed(variant, *plain, batch, 1, options.seconds));
  }
  const BenchAdvice advice = try_self_play(config, variant, *tuned, batches, options, results);
  for (const int threads :
       std::set{trainer_threads(device, options.threads), device.cuda ? 1 : options.threads}) {
    results.add(
        fmt::format("training positions, batch {}, threads {}", config.training.batch, threads),
        training_speed(config, device, threads, options.seconds),
        training_speed(config, through_libtorch(device), threads, options.seconds));
  }
  results.add(fmt::format("self-play against LibTorch, threads {}", options.threads),
              self_play_speed(config, device, options.threads, options.seconds),
              self_play_speed(config, through_libtorch(device), options.threads, options.seconds));
  return advice;
}

}  // namespace

std::vector<RunConfig> config_of_each_family(RunRequest request) {
  std::vector<RunConfig> configs{resolve_config(request)};
  std::erase_if(request.assignments, [](const std::string& assignment) {
    return lower_case(trimmed(assignment)).starts_with("network.");
  });
  for (const Family& family : families()) {
    if (family.name == configs.front().network.family) continue;
    RunRequest other = request;
    other.assignments.push_back(fmt::format("network.family={}", family.name));
    configs.push_back(resolve_config(other));
  }
  return configs;
}

BenchAdvice run_benchmarks(const RunRequest& request, const BenchOptions& options,
                           Scoreboard& results) {
  const std::vector<RunConfig> configs = config_of_each_family(request);
  const RunConfig& config = configs.front();
  const Variant variant(config.rules);
  results.add("perft nodes", perft_speed(variant, options.seconds),
              played_perft_speed(variant, options.seconds));
  results.add("Gumbel leaves, free evaluator", gumbel_speed(variant, config, options.seconds), {});
  results.add("PUCT leaves, free evaluator", puct_speed(variant, options.seconds), {});
  const BenchAdvice advice = measure_family(config, variant, options, results);
  for (const RunConfig& other : std::span(configs).subspan(1))
    measure_family(other, variant, options, results);
  return advice;
}

}  // namespace tablut
