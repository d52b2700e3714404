#include "training/learner/replay_feed.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace tablut {

ReplayFeed::ReplayFeed(RunDirectory directory, const Variant& variant, const ReplayOptions& options)
    : directory_(std::move(directory)),
      variant_(variant),
      options_(options),
      training_(variant, options.outcome_weight),
      held_(variant, options.outcome_weight) {}

void ReplayFeed::refresh(Tally& tally) {
  std::vector<std::pair<std::filesystem::path, ShardSize>> fresh;
  std::int64_t unread = 0;
  for (const std::filesystem::path& path : directory_.shards()) {
    if (!seen_.insert(path).second) continue;
    const ShardSize size = fresh.emplace_back(path, read_shard_size(path)).second;
    total_.games += size.games;
    total_.positions += size.positions;
    unread += size.positions;
  }

  const std::int64_t window = options_.window_size(total_.positions);
  const std::int64_t max_bytes = std::int64_t{options_.memory_mb} << 20;
  const std::int64_t most_that_fit = max_bytes / ReplayWindow::min_position_bytes();
  for (const auto& [path, size] : fresh) {
    unread -= size.positions;
    if (unread >= std::min(window, most_that_fit)) continue;
    take_in(path, tally);
    held_.shrink_to(std::max(window / options_.held_every, std::min<std::int64_t>(window, 1000)),
                    max_bytes / options_.held_every);
    training_.shrink_to(window, max_bytes - held_.bytes());
  }
}

void ReplayFeed::take_in(const std::filesystem::path& path, Tally& tally) {
  const Shard shard = read_shard(path, variant_.rules());
  for (const GameRecord& game : shard.games) {
    // The second game is the first held one, so that any two give both windows something.
    (game.number % options_.held_every == 1 ? held_ : training_).add(game);
    tally.add(game);
  }
}

}  // namespace tablut
