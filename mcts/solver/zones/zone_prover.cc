#include "mcts/solver/zones/zone_prover.h"

#include <algorithm>
#include <atomic>
#include <ranges>

#include "mcts/solver/zones/zone_checker.h"

namespace tablut {

ZoneProver::ZoneProver(const Game& game, const Guide& guide, Budget& budget, Crew& crew)
    : game_(game),
      guide_(guide),
      budget_(budget),
      crew_(crew),
      table_(budget),
      claims_(crew.size() > 1 ? std::make_unique<Claims>() : nullptr),
      is_of_use_(allows_zones(game.variant().rules()) && !game.over()) {
  while (std::ssize(finders_) < crew.size()) finders_.emplace_back(table_, budget);
}

bool ZoneProver::exhausted(int plies) const {
  return !is_of_use_ || (!searches_.empty() && searches_.front().plies() == safe(plies) &&
                         searches_.front().exhausted());
}

std::shared_ptr<const ZoneProof> ZoneProver::known_win(int plies) {
  const FoundZone found = is_of_use_ ? table_.find_quickest(game_.position()) : std::nullopt;
  if (!found || table_[*found].plies > safe(plies)) return nullptr;
  auto proof = std::make_shared<const ZoneProof>(table_.proof_from(*found));
  is_of_use_ = !fault_of_history(game_, *proof, proof->front().zone.plies);
  return is_of_use_ ? proof : nullptr;
}

std::shared_ptr<const ZoneProof> ZoneProver::advance(int plies, std::int64_t work) {
  if (!searches_.empty() && searches_.front().plies() != safe(plies)) searches_.clear();
  for (ZoneFinder& finder : finders_ | std::views::drop(searches_.size()))
    searches_.emplace_back(game_, safe(plies), guide_, finder, budget_, claims_.get());

  // Between its stints, a search learns what the others have proved of its line.
  constexpr std::int64_t kStintEvaluations = 200;
  const std::int64_t end = budget_.work() + work;
  std::atomic<bool> over = false;
  crew_.run([&](int member) {
    ZoneSearch& search = searches_[member];
    while (!over && !search.exhausted()) {
      const FoundZone found = search.advance(kStintEvaluations);
      if (found) table_.file(*found, game_.position());
      if (found || budget_.work() >= end) over = true;
    }
  });
  return known_win(plies);
}

}  // namespace tablut
