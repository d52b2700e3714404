#include "core/captures.h"

namespace tablut {
namespace {

/// The squares that can form the far side of a capture by `side`, the camps aside.
Bitboard anvils(const Variant& variant, const Board& board, Side side) {
  const Rules& rules = variant.rules();
  const Bitboard king = Bitboard::of(board.king);
  Bitboard squares = board.soldiers(side) | variant.hostile_corners();
  if (side == Side::kWhite && variant.king_is_anvil()) squares |= king;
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

}  // namespace

Attacks attacks(const Variant& variant, const Board& board, Side side, Bitboard arrivals) {
  const Bitboard enemies = board.soldiers(opponent(side));
  if ((neighbours(arrivals) & enemies).none()) return {};
  const Bitboard far_sides = anvils(variant, board, side);
  Attacks found;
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

Effect apply_move(const Variant& variant, Position& position, Move move) {
  const Side side = position.mover;
  const bool by_king = move.from() == position.king;
  const Bitboard arrival = Bitboard::of(move.to());
  Bitboard& enemies = side == Side::kWhite ? position.black : position.guards;
  position.shift(side, move.from(), move.to());
  position.mover = opponent(side);

  Effect effect;
  if ((!by_king || variant.king_is_hammer()) && (neighbours(arrival) & enemies).any()) {
    effect.captured = attacks(variant, position, side, arrival).victims;
    enemies -= effect.captured;
  }
  if (side == Side::kWhite) {
    if (by_king && variant.escapes().has(move.to())) effect.win = Reason::kEscape;
  } else if (neighbours(arrival).has(position.king) &&
             king_traps(variant, position).has(move.to())) {
    effect.win = Reason::kKingCaptured;
  } else if (variant.rules().encirclement && is_encircled(position)) {
    effect.win = Reason::kEncircled;
  }
  return effect;
}

}  // namespace tablut
