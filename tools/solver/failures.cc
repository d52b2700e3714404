#include "tools/solver/failures.h"

#include <algorithm>
#include <utility>

namespace tablut {

int Failures::plies(const Position& position, Breadth breadth) const {
  const PositionKey key = PositionKey::of(position);
  const Entry& entry = entries_[slot(key)];
  if (entry.key != key) return 0;
  return breadth == Breadth::kFull ? entry.plies[static_cast<std::size_t>(breadth)]
                                   : std::ranges::max(entry.plies);
}

void Failures::note(const Position& position, Breadth breadth, int plies) {
  if (++notes_ == entries_.size()) grow();
  const PositionKey key = PositionKey::of(position);
  Entry& entry = entries_[slot(key)];
  if (entry.key != key) entry = {.key = key};
  std::uint8_t& deepest = entry.plies[static_cast<std::size_t>(breadth)];
  deepest = std::max(deepest, static_cast<std::uint8_t>(plies));
}

void Failures::grow() {
  const std::size_t size = 2 * entries_.size();
  const std::size_t bytes = size * sizeof(Entry);
  if (bytes > budget_.most_bytes() / 8) return;
  budget_.claim(bytes);
  for (const Entry& entry : std::exchange(entries_, std::vector<Entry>(size))) {
    entries_[slot(entry.key)] = entry;
  }
  budget_.release(std::exchange(claimed_, bytes));
}

}  // namespace tablut
