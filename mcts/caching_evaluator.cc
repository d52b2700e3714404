#include "mcts/caching_evaluator.h"

#include <algorithm>
#include <functional>
#include <string_view>
#include <utility>

#include "core/position_hash.h"

namespace tablut {
namespace {

std::uint64_t key_of(const Query& query, std::uint64_t era) {
  const std::string_view move_bytes(reinterpret_cast<const char*>(query.moves.begin()),
                                    query.moves.size() * sizeof(Move));
  const std::uint64_t position = mix(hash_of(query.position), 2 * era + (query.repeated ? 1 : 0));
  return mix(position, std::hash<std::string_view>()(move_bytes));
}

}  // namespace

std::future<void> CachingEvaluator::submit(Batch batch) {
  std::vector<Query*> missing;
  std::vector<std::uint64_t> keys;
  for (Query* query : batch) {
    const std::uint64_t key = key_of(*query, era_);
    const Entry& entry = entries_[key % entries_.size()];
    if (entry.key == key) {
      query->chances = entry.chances;
      std::ranges::copy(entry.logits, query->logits.begin());
    } else {
      missing.push_back(query);
      keys.push_back(key);
    }
  }
  misses_ += std::ssize(missing);
  std::future<void> answers = inner_.submit(missing);
  // Moving the vector leaves its elements, which the inner evaluator points at, where they are.
  return std::async(
      std::launch::deferred, [this, missing = std::move(missing), keys = std::move(keys),
                              answers = std::move(answers)]() mutable {
        answers.get();
        for (std::size_t i = 0; i < missing.size(); ++i) {
          const Query& query = *missing[i];
          Entry& entry = entries_[keys[i] % entries_.size()];
          entry.key = keys[i];
          entry.chances = query.chances;
          entry.logits.assign(query.logits.begin(), query.logits.begin() + query.moves.size());
        }
      });
}

}  // namespace tablut
