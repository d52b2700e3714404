#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "training/config/run_config.h"

namespace tablut {

/// What a trainer pays for a run of some size. Times are in seconds, with the files in the cache.
struct ShardCosts {
  int shards = 0;
  std::int64_t positions = 0;
  std::int64_t window = 0;
  /// Counting the run and filling the window; and as a baseline, opening every shard.
  double resume = 0;
  double open_all = 0;
  /// A look that finds nothing new; and as a baseline, listing every shard.
  double look = 0;
  double list_all = 0;
  /// Finding one new shard and taking it in.
  double take_in = 0;
  /// Drawing one position of a training batch from the window; and turning it into the network's
  /// inputs and targets, as the CPU must for a GPU.
  double draw = 0;
  double encode = 0;
  /// The fresh positions that the window feeds in a second: each is taken in once, and drawn
  /// `training.reuse` times. Then the same for a second of all the threads' CPU time.
  double feed = 0;
  double feed_by_cpu_time = 0;
};

/// Grows a scratch run to each of `sizes`, with copies of a real shard of sixteen games.
void measure_shard_costs(const RunConfig& config, std::vector<int> sizes, int threads,
                         double seconds, const std::function<void(const ShardCosts&)>& report);

}  // namespace tablut
