#include "core/captures.h"

#include "core/movement.h"

namespace tablut {
namespace {

/// The pieces of `side` that help in a capture by standing still.
Bitboard partners(const Variant& variant, const Board& board, Side side) {
  return variant.king_is_anvil() ? board.pieces(side) : board.soldiers(side);
}

/// The squares that can form the far side of a capture by `side`, the camps aside.
Bitboard anvils(const Variant& variant, const Board& board, Side side) {
  const Rules& rules = variant.rules();
  const Bitboard king = Bitboard::of(board.king);
  Bitboard squares = partners(variant, board, side) | variant.hostile_corners();
  if (rules.throne_hostile == Rules::ThroneHostile::kAlways) squares |= variant.throne();
  if (rules.throne_hostile == Rules::ThroneHostile::kEmpty ||
      (rules.throne_hostile == Rules::ThroneHostile::kEmptyToBlack && side == Side::kWhite)) {
    squares |= variant.throne() - king;
  }
  if (rules.linnaean_capture && side == Side::kBlack && king == variant.throne() &&
      (neighbours(king) & board.black).count() == 3) {
    squares |= king;
  }
  return squares;
}

bool needs_four_sides(const Variant& variant, Bitboard king) {
  const Rules::KingCapture rule = variant.rules().king_capture;
  return rule == Rules::KingCapture::kFour || rule == Rules::KingCapture::kFourWithEdge ||
         (rule == Rules::KingCapture::kTwoOffThrone &&
          ((king | neighbours(king)) & variant.throne()).any());
}

/// Adds the rows on the edge that have an enemy in front of each piece, and would be closed in.
void add_shieldwalls(const Variant& variant, const Board& board, Side side, Bitboard arrivals,
                     Attacks& found) {
  const Bitboard own = partners(variant, board, side);
  for (const Direction inward : kDirections) {
    const Bitboard edge = ~step(Bitboard::all(), inward);
    const Bitboard pinned = edge & board.pieces(opponent(side)) & step(own, opposite(inward));
    if (!pinned.several()) continue;
    for (const Square arrival : edge& arrivals) {
      for (const Direction along : kDirections) {
        Bitboard row;
        Bitboard head = step(Bitboard::of(arrival), along);
        for (; (head & pinned).any(); head = step(head, along)) row |= head;
        if (!row.several() || (head & (own | kCorners)).none()) continue;
        found.victims |= row - Bitboard::of(board.king);
        found.from |= Bitboard::of(arrival);
      }
    }
  }
}

}  // namespace

Attacks attacks(const Variant& variant, const Board& board, Side side, Bitboard arrivals) {
  Attacks found;
  if (variant.rules().shieldwall) add_shieldwalls(variant, board, side, arrivals, found);
  const Bitboard enemies = board.soldiers(opponent(side));
  if ((neighbours(arrivals) & enemies).none()) return found;
  const Bitboard far_sides = anvils(variant, board, side);
#pragma GCC unroll 4
  for (const Direction direction : kDirections) {
    const Direction back = opposite(direction);
    const Bitboard backed =
        step(far_sides, back) | (step(variant.hostile_camps(), back) - variant.camps());
    const Bitboard victims = step(arrivals, direction) & enemies & backed;
    found.victims |= victims;
    found.from |= step(victims, back);
  }
  return found;
}

Bitboard king_traps(const Variant& variant, const Board& board) {
  const Bitboard king = Bitboard::of(board.king);
  const Bitboard sides = neighbours(king);
  Bitboard closed = board.black | variant.throne() | variant.hostile_corners();
  if (!variant.camps().has(board.king)) closed |= variant.camps();
  if (needs_four_sides(variant, king)) {
    const Bitboard open = sides - closed;
    const bool edge_closes = variant.rules().king_capture == Rules::KingCapture::kFourWithEdge;
    if (open.several() || (kEdge.has(board.king) && !edge_closes)) return {};
    return open.any() ? open : sides;
  }
  Bitboard traps;
  for (const Direction direction : kDirections) {
    if ((step(king, direction) & closed).any()) traps |= step(king, opposite(direction));
  }
  return traps;
}

bool is_encircled(const Board& board) {
  Bitboard reached = board.white();
  for (Bitboard front = reached; front.any(); reached |= front) {
    if ((front & kEdge).any()) return false;
    front = neighbours(front) - board.black - reached;
  }
  return true;
}

bool has_exit_fort(const Variant& variant, const Board& board) {
  if (!kEdge.has(board.king)) return false;
  const Bitboard room = flood(Bitboard::of(board.king), ~board.occupied());
  const Bitboard wall = neighbours(room) - room;
  if ((wall & board.black).any() || destinations(variant, board, board.king).none()) return false;
  for (Board siege = board; (wall - siege.guards).none();) {
    siege.black = ~(room | siege.guards);
    const Bitboard weak = attacks(variant, siege, Side::kBlack, siege.black).victims;
    if (weak.none()) return true;
    siege.guards -= weak;
  }
  return false;
}

Effect apply_move(const Variant& variant, Position& position, Move move) {
  const Side side = position.mover;
  const bool by_king = move.from() == position.king;
  const Bitboard arrival = Bitboard::of(move.to());
  Bitboard& enemies = side == Side::kWhite ? position.black : position.guards;
  position.shift(side, move.from(), move.to());
  position.mover = opponent(side);

  Effect effect;
  if ((!by_king || variant.king_is_hammer()) &&
      ((neighbours(arrival) & enemies).any() || variant.rules().shieldwall)) {
    effect.captured = attacks(variant, position, side, arrival).victims;
    enemies -= effect.captured;
  }
  if (side == Side::kWhite) {
    if (by_king && variant.escapes().has(move.to())) {
      effect.win = Reason::kEscape;
    } else if (variant.rules().exit_fort && has_exit_fort(variant, position)) {
      effect.win = Reason::kExitFort;
    }
  } else if (neighbours(arrival).has(position.king) &&
             king_traps(variant, position).has(move.to())) {
    effect.win = Reason::kKingCaptured;
  } else if (variant.rules().encirclement && is_encircled(position)) {
    effect.win = Reason::kEncircled;
  }
  return effect;
}

}  // namespace tablut
