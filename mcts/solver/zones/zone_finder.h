#pragma once

#include <array>
#include <memory>

#include "mcts/solver/zones/zone_table.h"

namespace tablut {

/// One thread's look-ups in a table. A short win needs few of the guards, so its zone holds under
/// many headings but the one that it is filed under. This keeps those that were lately proved or
/// used, and gets more useful from search to search.
class ZoneFinder {
 public:
  /// Both must outlive it.
  ZoneFinder(ZoneTable& table, Budget& budget);
  ~ZoneFinder();
  ZoneFinder(const ZoneFinder&) = delete;
  ZoneFinder& operator=(const ZoneFinder&) = delete;

  [[nodiscard]] ZoneTable& table() const { return table_; }

  /// A small zone that wins the position within `plies`.
  FoundZone find(const Position& position, int plies);

 private:
  class Recent;

  void take_in_new_zones();
  std::unique_ptr<Recent>& recent(Side mover, Square king) {
    return recent_[static_cast<std::size_t>(mover)][king];
  }

  ZoneTable& table_;
  Budget& budget_;
  ZoneId seen_ = 0;
  std::array<std::array<std::unique_ptr<Recent>, kSquareCount>, 2> recent_;
};

}  // namespace tablut
