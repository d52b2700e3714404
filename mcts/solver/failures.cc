#include "mcts/solver/failures.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <utility>

#include "mcts/solver/certificate.h"

namespace tablut {

template <typename Use>
void Failures::if_free(const PositionKey& key, const Use& use) {
  Entry& entry = slot(key);
  const std::atomic_ref in_use(entry.in_use);
  if (in_use.exchange(true, std::memory_order_acquire)) return;
  use(entry);
  in_use.store(false, std::memory_order_release);
}

int Failures::plies(const Position& position, Breadth breadth) {
  const PositionKey key = PositionKey::of(position);
  int plies = 0;
  if_free(key, [&](const Entry& entry) {
    if (entry.key != key) return;
    plies = breadth == Breadth::kFull ? entry.plies[static_cast<std::size_t>(breadth)]
                                      : std::ranges::max(entry.plies);
  });
  return plies;
}

void Failures::note(const Position& position, Breadth breadth, int plies) {
  const PositionKey key = PositionKey::of(position);
  if_free(key, [&](Entry& entry) {
    if (std::exchange(entry.key, key) != key) entry.plies = {};
    std::uint8_t& deepest = entry.plies[static_cast<std::size_t>(breadth)];
    deepest = std::max(deepest, static_cast<std::uint8_t>(plies));
  });
}

void Failures::grow_to(std::size_t entries) {
  const std::size_t size =
      std::min(std::bit_ceil(entries), std::bit_floor(budget_.most_bytes() / 8 / sizeof(Entry)));
  if (size <= entries_.size()) return;
  for (const Entry& entry : std::exchange(entries_, std::vector<Entry>(size))) {
    if (entry.key != PositionKey()) slot(entry.key) = entry;
  }
  budget_.release(std::exchange(claimed_, size * sizeof(Entry)));
  budget_.claim(claimed_);
}

// What threats alone fail to win is quickly found again.
void Failures::write(WordWriter& out) const {
  const auto full_plies = [](const Entry& entry) {
    return entry.plies[static_cast<std::size_t>(Breadth::kFull)];
  };
  out.number(std::ranges::count_if(entries_, full_plies));
  for (const Entry& entry : entries_) {
    if (full_plies(entry) == 0) continue;
    out.key(entry.key);
    out.number(full_plies(entry));
  }
}

void Failures::read(WordReader& in) {
  const std::size_t count = in.count();
  grow_to(2 * count);
  for (std::size_t i = 0; i < count; ++i) {
    const PositionKey key = in.key();
    slot(key) = {key, {0, static_cast<std::uint8_t>(in.number(kMaxProofPlies))}};
  }
}

}  // namespace tablut
