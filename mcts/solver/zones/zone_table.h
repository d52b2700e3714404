#pragma once

#include <memory>
#include <optional>
#include <span>

#include "mcts/solver/budget.h"
#include "mcts/solver/words.h"
#include "mcts/solver/zones/zone.h"

namespace tablut {

/// A zone that holds, or nothing.
using FoundZone = std::optional<ZoneId>;

/// The zones that are proved. Each is filed under the White pieces of the position that it was
/// proved for, so a look-up meets only those that Black's soldiers alone can spoil.
///
/// Threads may share it, except while it is written or read.
class ZoneTable {
 public:
  explicit ZoneTable(Budget& budget);
  ~ZoneTable();
  ZoneTable(const ZoneTable&) = delete;
  ZoneTable& operator=(const ZoneTable&) = delete;

  /// `next` are the zones that its turn leads to.
  ZoneId add(const Zone& zone, std::span<const ZoneId> next);
  void file(ZoneId id, const Board& board);

  /// Ids count up from 0.
  [[nodiscard]] ZoneId size() const;
  Zone operator[](ZoneId id) const;
  [[nodiscard]] std::span<const ZoneId> next(ZoneId id) const;

  /// The smallest zone that wins the position within `plies`.
  [[nodiscard]] FoundZone find(const Position& position, int plies) const;
  [[nodiscard]] FoundZone find_quickest(const Position& position) const;

  [[nodiscard]] ZoneProof proof_from(ZoneId first) const;

  void write(WordWriter& out) const;
  /// Only into a table that is still as it was made.
  void read(WordReader& in);

 private:
  struct Tables;

  Budget& budget_;
  std::unique_ptr<Tables> tables_;
};

}  // namespace tablut
