#include "mcts/solver/zones/zone_table.h"

#include <boost/container/small_vector.hpp>
#include <boost/unordered/concurrent_flat_map.hpp>
#include <boost/unordered/unordered_flat_map.hpp>

#include <algorithm>
#include <limits>
#include <memory_resource>
#include <mutex>
#include <utility>

#include "core/base/spin_lock.h"
#include "mcts/solver/shelves.h"

namespace tablut {
namespace {

constexpr int kHighBits = kSquareCount - 64;
constexpr int kMostPlies = std::numeric_limits<std::uint8_t>::max();

}  // namespace

struct ZoneTable::Tables {
  /// A zone in 48 bytes.
  struct PackedZone {
    std::uint64_t barred, guards, clear;
    std::uint64_t high_barred : kHighBits, high_guards : kHighBits, high_clear : kHighBits;
    const ZoneId* next;
    std::uint16_t next_count;
    std::uint8_t king;
    Side mover;
    std::uint8_t plies;
    Move move;
  };

  /// What a look-up needs of a zone.
  struct Card {
    std::uint64_t barred;
    std::uint32_t high_barred : kHighBits, plies : 8, size : 7;
    ZoneId id;
  };

  using Cards = boost::container::small_vector<Card, 1>;

  /// White's pieces, and the side to move.
  struct Heading {
    std::uint64_t guards, rest;

    static Heading of(const Board& board, Side mover) {
      const PositionKey key = PositionKey::of({{{}, board.guards, board.king}, mover});
      return {key.guards, key.rest};
    }
    bool operator==(const Heading&) const = default;

    struct Hash {
      std::size_t operator()(const Heading& heading) const {
        return mix(heading.guards, heading.rest);
      }
    };
  };

  // With the room that growing leaves spare.
  static constexpr std::size_t kBytesPerCard = 3 * sizeof(Card) / 2;
  static constexpr std::size_t kBytesPerHeading = 2 * (sizeof(Heading) + sizeof(Cards));

  SpinLock adding;
  Shelves<PackedZone> zones;
  std::pmr::monotonic_buffer_resource next_ids;
  boost::concurrent_flat_map<Heading, Cards, Heading::Hash> cards;

  void file(const Heading& heading, ZoneId id, Budget& budget) {
    const PackedZone& zone = zones[id];
    const Card card{
        zone.barred, static_cast<std::uint32_t>(zone.high_barred), zone.plies,
        static_cast<std::uint32_t>(Bitboard::of_words(zone.barred, zone.high_barred).count()), id};
    const bool is_new = cards.try_emplace_or_visit(heading, 1, card, [&](auto& entry) {
      Cards& list = entry.second;
      const auto size_of = [](const Card& each) { return each.size; };
      list.insert(std::ranges::upper_bound(list, size_of(card), {}, size_of), card);
    });
    budget.claim(is_new ? kBytesPerHeading : kBytesPerCard);
  }
};

ZoneTable::ZoneTable(Budget& budget) : budget_(budget), tables_(std::make_unique<Tables>()) {}

ZoneTable::~ZoneTable() = default;

ZoneId ZoneTable::add(const Zone& zone, std::span<const ZoneId> next) {
  budget_.claim(sizeof(Tables::PackedZone) + next.size_bytes());
  const std::scoped_lock lock(tables_->adding);
  ZoneId* const ids =
      std::pmr::polymorphic_allocator<ZoneId>(&tables_->next_ids).allocate(next.size());
  std::ranges::copy(next, ids);
  return tables_->zones.add({zone.barred.low(), zone.guards.low(), zone.clear.low(),
                             zone.barred.high(), zone.guards.high(), zone.clear.high(), ids,
                             static_cast<std::uint16_t>(next.size()),
                             static_cast<std::uint8_t>(zone.king), zone.mover,
                             static_cast<std::uint8_t>(zone.plies), zone.move});
}

void ZoneTable::file(ZoneId id, const Board& board) {
  tables_->file(Tables::Heading::of(board, tables_->zones[id].mover), id, budget_);
}

ZoneId ZoneTable::size() const { return tables_->zones.size(); }

Zone ZoneTable::operator[](ZoneId id) const {
  const auto& zone = tables_->zones[id];
  return {.barred = Bitboard::of_words(zone.barred, zone.high_barred),
          .guards = Bitboard::of_words(zone.guards, zone.high_guards),
          .clear = Bitboard::of_words(zone.clear, zone.high_clear),
          .king = zone.king,
          .mover = zone.mover,
          .plies = zone.plies,
          .move = zone.move};
}

std::span<const ZoneId> ZoneTable::next(ZoneId id) const {
  const auto& zone = tables_->zones[id];
  return {zone.next, zone.next_count};
}

FoundZone ZoneTable::find(const Position& position, int plies) const {
  FoundZone found;
  tables_->cards.cvisit(Tables::Heading::of(position, position.mover), [&](const auto& entry) {
    const std::uint64_t low = position.black.low();
    const std::uint64_t high = position.black.high();
    const auto card = std::ranges::find_if(entry.second, [=](const Tables::Card& each) {
      return ((each.barred & low) | (each.high_barred & high)) == 0 &&
             std::cmp_less_equal(std::uint32_t{each.plies}, plies);
    });
    if (card != entry.second.end()) found = card->id;
  });
  return found;
}

FoundZone ZoneTable::find_quickest(const Position& position) const {
  FoundZone best;
  while (const FoundZone found = find(position, best ? (*this)[*best].plies - 1 : kMostPlies))
    best = found;
  return best;
}

ZoneProof ZoneTable::proof_from(ZoneId first) const {
  std::vector<ZoneId> order{first};
  boost::unordered_flat_map<ZoneId, ZoneId> numbers;
  ZoneProof proof;
  while (proof.size() < order.size()) {
    const ZoneId id = order[proof.size()];
    ZoneStep& step = proof.emplace_back(ZoneStep{(*this)[id], {next(id).begin(), next(id).end()}});
    for (ZoneId& later : step.next) {
      const auto [entry, is_new] = numbers.try_emplace(later, order.size());
      if (is_new) order.push_back(later);
      later = entry->second;
    }
  }
  return proof;
}

void ZoneTable::write(WordWriter& out) const {
  out.number(size());
  for (ZoneId id = 0; id < size(); ++id) {
    const Zone zone = (*this)[id];
    for (const Bitboard squares : {zone.barred, zone.guards, zone.clear}) out.squares(squares);
    out.number(zone.king);
    out.number(zone.plies);
    out.move(zone.move);
    out.number(next(id).size());
    for (const ZoneId later : next(id)) out.number(later);
  }
  out.number(tables_->cards.size());
  tables_->cards.cvisit_all([&](const auto& entry) {
    out.key({0, entry.first.guards, entry.first.rest});
    out.number(entry.second.size());
    for (const Tables::Card& card : entry.second) out.number(card.id);
  });
}

void ZoneTable::read(WordReader& in) {
  const auto read_id = [&] {
    if (size() == 0) throw InputError("its tables name a zone that is missing");
    return in.number(size() - 1);
  };
  for (std::size_t left = in.count(); left > 0; --left) {
    Zone zone{.barred = in.squares(), .guards = in.squares(), .clear = in.squares()};
    zone.king = in.number(kSquareCount - 1);
    zone.plies = in.number(kMostPlies);
    // White moves last.
    zone.mover = zone.plies % 2 == 1 ? Side::kWhite : Side::kBlack;
    zone.move = in.move();
    std::vector<ZoneId> later(in.count());
    std::ranges::generate(later, read_id);
    add(zone, later);
  }
  for (std::size_t left = in.count(); left > 0; --left) {
    const PositionKey key = in.key();
    for (std::size_t cards = in.count(); cards > 0; --cards)
      tables_->file({key.guards, key.rest}, read_id(), budget_);
  }
}

}  // namespace tablut
