#include "tools/cli/bench/shard_costs.h"

#include <algorithm>
#include <ctime>

#include "models/learners.h"
#include "tools/cli/bench/rate_of.h"
#include "tools/cli/bench/scratch_run.h"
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

/// Adds up the time spent in pieces of work, by the clock and by all threads' CPU time.
struct TimeSpent {
  template <typename Work>
  void on(const Work& work) {
    const std::clock_t start = std::clock();
    const Stopwatch clock;
    work();
    seconds += clock.seconds();
    cpu_seconds += static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  }

  double seconds = 0;
  double cpu_seconds = 0;
};

}  // namespace

void measure_shard_costs(const RunConfig& config, std::vector<int> sizes, int threads,
                         double seconds, const std::function<void(const ShardCosts&)>& report) {
  const ScratchRun scratch(config);
  const RunDirectory& run = scratch.directory();
  const std::filesystem::path original = play_shard(run, config);
  const Shard shard = read_shard(original);
  ShardName name = ShardName::of(original).value();
  const BatchEncoder encode =
      make_batch_encoder(random_weights(config.network, config.seed), threads);
  std::ranges::sort(sizes);
  for (const int size : sizes) {
    while (name.sequence + 1 < size) {
      ++name.sequence;
      std::filesystem::copy_file(original, run.shard(name.text()));
    }
    ShardCosts costs{.shards = name.sequence + 1};
    Tally tally;
    ReplayFeed feed(run, config.mixture.only(config.rules), config.replay, threads);
    const Stopwatch clock;
    feed.refresh(tally);
    costs.resume = clock.seconds();
    costs.positions = feed.total().positions;
    costs.window = feed.training().size();
    costs.look = seconds_each(seconds, [&] { feed.refresh(tally); });
    costs.list_all = seconds_each(seconds, [&] { return run.shard_names(); });

    Random random(1);
    const int batch = config.training.batch;
    TimeSpent drawing;
    double drawn = 0;
    for (; drawing.seconds < seconds; drawn += batch)
      drawing.on([&] { return feed.draw(batch, random); });
    costs.draw = drawing.seconds / drawn;
    const TrainingBatch one = feed.draw(batch, random);
    costs.encode = seconds_each(seconds, [&] { encode(one); }) / batch;

    const Stopwatch opening;
    for (const std::filesystem::path& path : run.shards()) read_shard_size(path);
    costs.open_all = opening.seconds();

    constexpr int kNewShards = 20;
    feed.refresh(tally);
    ShardName extra = name;
    const auto post = [&] {
      ++extra.sequence;
      post_shard(run, extra, shard);
    };
    for (int i = 0; i < kNewShards; ++i) {
      post();
      const Stopwatch taking;
      feed.refresh(tally);
      costs.take_in += taking.seconds() / kNewShards;
    }

    // A trainer that is fed at its limit finds many at each look.
    constexpr int kBacklog = 50;
    for (int i = 0; i < kBacklog; ++i) post();
    const std::int64_t read_before = tally.positions;
    TimeSpent taking;
    taking.on([&] { feed.refresh(tally); });
    const auto taken = static_cast<double>(tally.positions - read_before);
    const auto feed_by = [&](double TimeSpent::* time) {
      return 1 / (taking.*time / taken + config.training.reuse * drawing.*time / drawn);
    };
    costs.feed = feed_by(&TimeSpent::seconds);
    costs.feed_by_cpu_time = feed_by(&TimeSpent::cpu_seconds);
    for (; extra.sequence > name.sequence; --extra.sequence)
      std::filesystem::remove(run.shard(extra.text()));
    report(costs);
  }
}

}  // namespace tablut
