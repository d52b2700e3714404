#pragma once

#include <cstdint>
#include <string>
#include <unordered_set>
#include <utility>
#include <vector>

#include "core/base/stopwatch.h"
#include "training/data/run_directory.h"
#include "training/data/shard.h"

// How shards get from workers to the trainer. Each comes with a notice, which the trainer removes,
// so that looking for new ones costs the same however many the run has.
namespace tablut {

/// Publishes the shard, with its size added to `name`, and then its notice.
void post_shard(const RunDirectory& run, ShardName name, const Shard& shard);

/// The positions in the shards that the trainer has not yet collected.
std::int64_t uncollected_positions(const RunDirectory& run);

/// The trainer's end.
class ShardCollector {
 public:
  explicit ShardCollector(RunDirectory run) : run_(std::move(run)) {}

  /// The names that have appeared since the last call, oldest first; at first, all of them.
  /// A shard with no notice, such as one that was copied in, may take a second to be found, or a
  /// second for each thousand that the run has.
  std::vector<std::string> collect();

 private:
  RunDirectory run_;
  std::unordered_set<std::string> seen_;
  Stopwatch since_listing_;
  double listing_period_ = 0;
};

}  // namespace tablut
