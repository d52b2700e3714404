#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <memory>

#include "core/base/crew.h"
#include "mcts/solver/zones/zone_search.h"

namespace tablut {

/// The searches by zones of one game, one for each member of a crew, and their table.
class ZoneProver {
 public:
  /// The game must outlive it.
  ZoneProver(const Game& game, const Guide& guide, Budget& budget, Crew& crew);

  /// Looks for a win within `plies`, for about so much of the budget's work. Null if it finds none.
  std::shared_ptr<const ZoneProof> advance(int plies, std::int64_t work);
  /// The quickest win in the table, if it is within `plies` and holds after the game's history.
  std::shared_ptr<const ZoneProof> known_win(int plies);
  /// Nothing is left to try for a win within `plies`.
  [[nodiscard]] bool exhausted(int plies) const;

  [[nodiscard]] ZoneTable& table() { return table_; }

 private:
  [[nodiscard]] int safe(int plies) const { return std::min(plies, game_.safe_plies()); }

  const Game& game_;
  Guide guide_;
  Budget& budget_;
  Crew& crew_;
  ZoneTable table_;
  std::unique_ptr<Claims> claims_;
  std::deque<ZoneFinder> finders_;
  std::deque<ZoneSearch> searches_;
  bool is_of_use_;
};

}  // namespace tablut
