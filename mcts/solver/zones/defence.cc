#include "mcts/solver/zones/defence.h"

#include <algorithm>
#include <utility>

#include "core/captures.h"
#include "core/movement.h"

namespace tablut {
namespace {

/// The squares from which a Black soldier could reach `targets` by travelling in `direction`: each
/// line as far back as its first piece.
[[gnu::always_inline]] inline Bitboard approaches(const Variant& variant, Bitboard targets,
                                                  Direction direction, Bitboard occupied) {
  const Direction back = opposite(direction);
  const Bitboard passable = (variant.enterable(direction) & variant.crossable() & kLandings[back]) -
                            occupied - variant.barriers(Side::kBlack);
  const Bitboard reachable = targets & variant.enterable(direction) & variant.soldier_stops();
  return step(spread(reachable, back, passable), back);
}

Bitboard approaches(const Variant& variant, Bitboard targets, Bitboard occupied) {
  return approaches(variant, targets, kNorth, occupied) |
         approaches(variant, targets, kEast, occupied) |
         approaches(variant, targets, kSouth, occupied) |
         approaches(variant, targets, kWest, occupied);
}

/// The squares from which Black could help to capture these guards.
Bitboard flanks(Bitboard guards) {
  const Bitboard in_file = guards - kOuterRanks;
  const Bitboard in_rank = guards - kOuterFiles;
  return step(in_file, kNorth) | step(in_file, kSouth) | step(in_rank, kEast) |
         step(in_rank, kWest);
}

/// `barred`, and enough of the king's open sides that he is in no more danger than on `board`.
Bitboard with_shelter(const Variant& variant, const Board& board, Bitboard barred) {
  const Bitboard traps = king_traps(variant, board);
  for (const Square side : neighbours(Bitboard::of(board.king)) - board.black - barred) {
    if (king_traps(variant, {~barred, {}, board.king}) == traps) break;
    barred |= Bitboard::of(side);
  }
  return barred;
}

}  // namespace

bool Defence::is_hopeless(const Variant& variant, const Position& position) {
  const Bitboard traps = king_traps(variant, position) - position.guards;
  return traps.any() && (approaches(variant, traps, position.occupied()) & position.black).any();
}

void Defence::list_replies() {
  if (std::exchange(listed_, true)) return;
  const Variant& variant = *variant_;
  const Bitboard targets = (exposed_ & variant.soldier_stops()) - position_.white();
  const Bitboard occupied = position_.occupied();
#pragma GCC unroll 4
  for (const Direction direction : kDirections) {
    for (const Square from : approaches(variant, targets, direction, occupied) & position_.black) {
      const Bitboard passed =
          open_ray(variant, from, direction, occupied | variant.barriers(Side::kBlack));
      const Bitboard reach =
          step(passed | Bitboard::of(from), direction) & variant.ray(from, direction);
      for (const Square to : reach& targets) add_reply({from, to});
    }
  }
}

void Defence::add_reply(Move move) {
  const std::size_t first = open_.size();
  const Board moved = after(open_.emplace_back(Reply{move}));
  const Bitboard arrival = Bitboard::of(move.to());
  if ((neighbours(arrival) & moved.guards).none()) return;
  const Bitboard victims = attacks(*variant_, moved, Side::kBlack, arrival).victims;
  if (victims.none()) return;
  const Bitboard doomed =
      attacks(*variant_, {arrival, victims, moved.king}, Side::kBlack, arrival).victims;
  for (const Direction direction : kDirections) {
    const Bitboard victim = step(arrival, direction) & victims;
    if (victim.none()) continue;
    for (std::size_t i = first, end = open_.size(); i < end; ++i) {
      Reply sparing = open_[i];
      sparing.spared |= 1U << direction;
      if ((victim & doomed).none()) open_.push_back(sparing);
      open_[i].taken |= 1U << direction;
    }
  }
}

Position Defence::after(const Reply& reply) const {
  const Bitboard arrival = Bitboard::of(reply.move.to());
  Position next = after_a_pass();
  next.black = (next.black - Bitboard::of(reply.move.from())) | arrival;
  if ((reply.taken | reply.spared) == 0) return next;
  for (const Direction direction : kDirections) {
    const Bitboard victim = step(arrival, direction);
    if ((reply.taken >> direction & 1) != 0) next.guards -= victim;
    if ((reply.spared >> direction & 1) != 0) next.black -= step(victim, direction);
  }
  return next;
}

void Defence::answer(ZoneId id, const Zone& zone) {
  constexpr std::size_t kUsualAnswers = 6;
  answers_.reserve(kUsualAnswers);
  answers_.push_back(id);
  needs_.barred |= zone.barred | flanks(zone.guards);
  needs_.guards |= zone.guards;
  needs_.clear |= zone.clear;
  needs_.plies = std::max(needs_.plies, zone.plies);
  if (zone.fits(position_)) {
    answers_a_pass_ = true;
    const Board needed{position_.black, zone.guards, position_.king};
    exposed_ &= zone.barred | attacks(*variant_, needed, Side::kBlack, Bitboard::all()).from;
  }
  list_replies();
  std::erase_if(open_, [&](const Reply& reply) {
    return !exposed_.has(reply.move.to()) || zone.fits(after(reply));
  });
}

Zone Defence::zone() const {
  // No soldier may stand where it could reach these by a move that has not been answered. One
  // that stands behind another needs no answer of its own: it can move only if that one is missing.
  const Bitboard targets = exposed_ | king_traps(*variant_, position_);
  const Bitboard lines = approaches(*variant_, targets - position_.white(), position_.occupied());
  const Bitboard guards = needs_.guards | ((lines | targets | needs_.clear) & position_.guards);
  const Bitboard barred =
      with_shelter(*variant_, position_, (needs_.barred | lines | guards) - position_.black);
  return {.barred = (barred & variant_->soldier_stops()) - guards - Bitboard::of(position_.king),
          .guards = guards,
          .clear = needs_.clear - position_.guards,
          .king = position_.king,
          .mover = Side::kBlack,
          .plies = needs_.plies + 1};
}

}  // namespace tablut
