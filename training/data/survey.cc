#include "training/data/survey.h"

#include <set>
#include <utility>

#include "models/checkpoint.h"
#include "training/data/shard.h"

namespace tablut {

ShardSurvey survey_shards(const std::vector<std::filesystem::path>& paths,
                          const std::optional<Rules>& only) {
  ShardSurvey survey;
  std::set<std::pair<int, std::uint64_t>> identities;
  for (const std::filesystem::path& path : paths) {
    const Shard shard = read_shard(path, only);
    const std::optional<ShardName> name = ShardName::of(path);
    for (const ShardGame& game : shard.games) {
      if (name && !identities.emplace(name->worker, game.number).second) ++survey.duplicates;
      survey.all.add(game);
      survey.by_start[static_cast<std::size_t>(game.start)].add(game);
      ++survey.by_reason[static_cast<std::size_t>(game.outcome.reason)];
    }
  }
  return survey;
}

std::int64_t check_checkpoints(const RunDirectory& run) {
  const std::vector<std::int64_t> checkpoints = run.checkpoint_steps();
  for (const std::int64_t steps : checkpoints) {
    // A live trainer may thin one away meanwhile.
    if (std::filesystem::exists(run.checkpoint(steps)))
      read_checkpoint(run.checkpoint(steps), CheckpointPart::kEverything);
  }
  return std::ssize(checkpoints);
}

}  // namespace tablut
