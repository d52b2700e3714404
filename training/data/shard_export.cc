#include "training/data/shard_export.h"

#include <fmt/format.h>

#include <utility>

#include "core/base/publish.h"
#include "core/notation.h"
#include "core/wording.h"
#include "training/data/shard.h"

namespace tablut {

void export_games(const std::vector<std::filesystem::path>& shards,
                  const std::filesystem::path& target) {
  require_new_file(target);
  publish_stream(target, [&](std::ostream& file) {
    for (const std::filesystem::path& path : shards) {
      const Shard shard = read_shard(path);
      Rules rules = shard.rules;
      std::string name = describe(rules);
      for (const ShardGame& game : shard.games) {
        if (std::exchange(rules, game.rules) != game.rules) name = describe(rules);
        file << fmt::format("{} # {}; {} start of {} plies; rules {}\n", to_string(game.moves),
                            describe(game.outcome),
                            kStartNames[static_cast<std::size_t>(game.start)], game.opening_plies(),
                            name);
      }
      if (!file) return;
    }
  });
}

}  // namespace tablut
