#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/position_key.h"
#include "tools/solver/budget.h"

namespace tablut {

/// Which of the attacker's moves a search tries. The defender's are always all answered.
enum class Breadth : std::uint8_t { kThreats, kFull };

/// How deep searches have gone in vain. It grows up to an eighth of the memory, and then forgets.
class Failures {
 public:
  explicit Failures(Budget& budget) : budget_(budget), entries_(1) {}

  /// The most plies within which a search of this breadth is known to find no win.
  [[nodiscard]] int plies(const Position& position, Breadth breadth) const;
  void note(const Position& position, Breadth breadth, int plies);

 private:
  struct Entry {
    PositionKey key;
    std::array<std::uint8_t, 2> plies{};  ///< By breadth.
  };

  [[nodiscard]] std::size_t slot(const PositionKey& key) const {
    return PositionKey::Hash()(key) & (entries_.size() - 1);
  }
  void grow();

  Budget& budget_;
  std::vector<Entry> entries_;
  std::size_t notes_ = 0;
  std::size_t claimed_ = 0;
};

}  // namespace tablut
