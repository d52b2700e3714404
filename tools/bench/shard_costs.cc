#include "tools/bench/shard_costs.h"

#include <algorithm>

#include "tools/bench/rate_of.h"
#include "tools/bench/scratch_run.h"
#include "training/learner/replay_feed.h"
#include "training/selfplay/worker_loop.h"

namespace tablut {
namespace {

/// Plays a run's first shard.
std::filesystem::path play_shard(const RunDirectory& run, RunConfig config) {
  config.self_play.shard_seconds = 3600;
  SelfPlay self_play(run, config, Device(), /*threads=*/1, /*games=*/16);
  run_self_play(self_play, std::nullopt, [](auto /*seconds_left*/) { return true; });
  return run.shards().front();
}

template <typename Work>
double seconds_each(double seconds, const Work& work) {
  return 1 / rate_of(seconds, [&] {
           work();
           return 1;
         });
}

}  // namespace

void measure_shard_costs(const RunConfig& config, std::vector<int> sizes, double seconds,
                         const std::function<void(const ShardCosts&)>& report) {
  const ScratchRun scratch(config);
  const RunDirectory& run = scratch.directory();
  const Variant variant(config.rules);
  const std::filesystem::path original = play_shard(run, config);
  const Shard shard = read_shard(original);
  ShardName name = ShardName::of(original).value();
  std::ranges::sort(sizes);
  for (const int size : sizes) {
    while (name.sequence + 1 < size) {
      ++name.sequence;
      std::filesystem::copy_file(original, run.shard(name.text()));
    }
    ShardCosts costs{.shards = name.sequence + 1};
    Tally tally;
    ReplayFeed feed(run, variant, config.replay);
    const Stopwatch clock;
    feed.refresh(tally);
    costs.resume = clock.seconds();
    costs.positions = feed.total().positions;
    costs.window = feed.training().size();
    costs.look = seconds_each(seconds, [&] { feed.refresh(tally); });
    costs.list_all = seconds_each(seconds, [&] { return run.shard_names(); });

    Random random(1);
    const int batch = config.training.batch;
    costs.draw = seconds_each(seconds, [&] { return feed.training().draw(batch, random); }) / batch;

    const Stopwatch opening;
    for (const std::filesystem::path& path : run.shards()) read_shard_size(path);
    costs.open_all = opening.seconds();

    constexpr int kNewShards = 20;
    feed.refresh(tally);
    for (int i = 0; i < kNewShards; ++i) {
      ++name.sequence;
      post_shard(run, name, shard);
      const Stopwatch taking;
      feed.refresh(tally);
      costs.take_in += taking.seconds() / kNewShards;
    }
    report(costs);
  }
}

}  // namespace tablut
