#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/position_key.h"
#include "mcts/solver/budget.h"
#include "mcts/solver/words.h"

namespace tablut {

/// Which of the attacker's moves a search tries. The defender's are always all answered.
enum class Breadth : std::uint8_t { kThreats, kFull };

/// How deep one side's searches have gone in vain. It forgets when it is full, and whenever two
/// threads want one entry at once.
class Failures {
 public:
  explicit Failures(Budget& budget) : budget_(budget), entries_(1) {}

  /// The most plies within which a search of this breadth is known to find no win.
  [[nodiscard]] int plies(const Position& position, Breadth breadth);
  void note(const Position& position, Breadth breadth, int plies);

  // No other thread may use the table during the rest.

  /// Makes room for so many entries, within an eighth of the memory.
  void grow_to(std::size_t entries);
  void write(WordWriter& out) const;
  void read(WordReader& in);

 private:
  struct Entry {
    PositionKey key;
    std::array<std::uint8_t, 2> plies{};  ///< By breadth.
    bool in_use = false;
  };

  Entry& slot(const PositionKey& key) {
    return entries_[PositionKey::Hash()(key) & (entries_.size() - 1)];
  }
  template <typename Use>
  void if_free(const PositionKey& key, const Use& use);

  Budget& budget_;
  std::vector<Entry> entries_;
  std::size_t claimed_ = 0;
};

}  // namespace tablut
