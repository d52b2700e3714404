#include "mcts/solver/zones/zone_finder.h"

#include <bit>
#include <cstdint>

namespace tablut {
namespace {

/// A zone that needs more is seldom of use under another heading.
constexpr int kMostNeededGuards = 5;
/// A needed guard spoils a zone about as much as so many barred squares.
constexpr int kSquaresToAGuard = 4;

}  // namespace

/// The latest zones of one mover and one square of the king. For each square, a set of bits tells
/// which of them a piece there would spoil, so that one word tests 64.
class ZoneFinder::Recent {
 public:
  explicit Recent(Budget& budget) : charge_(budget, sizeof(Recent)) {}

  void add(ZoneId id, const Zone& zone) {
    const std::size_t word = added_ / kWordBits % kWords;
    const std::uint64_t bit = std::uint64_t{1} << added_ % kWordBits;
    if (bit == 1) forget(word);
    in_use_[word] |= bit;
    for (const Square square : zone.barred) by_soldier_[square][word] |= bit;
    for (const Square square : zone.clear) by_guard_[square][word] |= bit;
    const int size = zone.barred.count() + kSquaresToAGuard * zone.guards.count();
    entries_[added_ % kCapacity] = {zone.guards, id, added_, zone.plies, size};
    ++added_;
  }

  /// The smallest that holds, which then stays for longer.
  FoundZone find(const Board& board, int plies, const ZoneTable& table) {
    Bits spoilt{};
    for (const Square square : board.black) join(spoilt, by_soldier_[square]);
    for (const Square square : board.guards) join(spoilt, by_guard_[square]);
    const Entry* best = nullptr;
    for (std::size_t word = 0; word < kWords; ++word) {
      for (std::uint64_t left = in_use_[word] & ~spoilt[word]; left != 0; left &= left - 1) {
        const Entry& entry = entries_[word * kWordBits + std::countr_zero(left)];
        if ((entry.guards - board.guards).any() || entry.plies > plies) continue;
        if (best == nullptr || entry.is_better_than(*best)) best = &entry;
      }
    }
    if (best == nullptr) return std::nullopt;
    const ZoneId id = best->id;
    if (added_ - best->added > kCapacity / 2) add(id, table[id]);
    return id;
  }

 private:
  static constexpr std::size_t kWordBits = 64;
  /// Twice as many find little more, and take longer.
  static constexpr std::size_t kWords = 16;
  static constexpr std::size_t kCapacity = kWords * kWordBits;
  using Bits = std::array<std::uint64_t, kWords>;

  struct Entry {
    Bitboard guards;
    ZoneId id = 0;
    std::uint32_t added = 0;
    int plies = 0;
    int size = 0;

    [[nodiscard]] bool is_better_than(const Entry& other) const {
      return size != other.size ? size < other.size : added > other.added;
    }
  };

  static void join(Bits& all, const Bits& more) {
#pragma GCC unroll 16
    for (std::size_t word = 0; word < kWords; ++word) all[word] |= more[word];
  }

  void forget(std::size_t word) {
    in_use_[word] = 0;
    for (Bits& bits : by_soldier_) bits[word] = 0;
    for (Bits& bits : by_guard_) bits[word] = 0;
  }

  alignas(64) std::array<Bits, kSquareCount> by_soldier_{};
  std::array<Bits, kSquareCount> by_guard_{};
  Bits in_use_{};
  std::array<Entry, kCapacity> entries_;
  std::uint32_t added_ = 0;
  Charge charge_;
};

ZoneFinder::ZoneFinder(ZoneTable& table, Budget& budget) : table_(table), budget_(budget) {}

ZoneFinder::~ZoneFinder() = default;

void ZoneFinder::take_in_new_zones() {
  for (const ZoneId end = table_.size(); seen_ < end; ++seen_) {
    const Zone zone = table_[seen_];
    if (zone.plies == 1 || zone.guards.count() > kMostNeededGuards) continue;
    std::unique_ptr<Recent>& zones = recent(zone.mover, zone.king);
    if (!zones) zones = std::make_unique<Recent>(budget_);
    zones->add(seen_, zone);
  }
}

FoundZone ZoneFinder::find(const Position& position, int plies) {
  if (const FoundZone filed = table_.find(position, plies)) return filed;
  take_in_new_zones();
  const std::unique_ptr<Recent>& zones = recent(position.mover, position.king);
  return zones ? zones->find(position, plies, table_) : std::nullopt;
}

}  // namespace tablut
