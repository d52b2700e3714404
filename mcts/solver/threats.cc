#include "mcts/solver/threats.h"

#include "core/captures.h"
#include "core/movement.h"
#include "core/tactics.h"

namespace tablut {

MoveList threats(const Variant& variant, const Position& position) {
  // Only a move that starts on `from` or ends on `to` can be one.
  Bitboard from = Bitboard::of(position.king);
  Bitboard to;
  if (position.mover == Side::kWhite) {
    for (const Direction direction : kDirections) {
      const Bitboard line = variant.ray(position.king, direction);
      if ((line & variant.escapes()).none() || (line & position.black).several()) continue;
      from |= line;
      to |= neighbours(line & position.black);
      if (variant.rules().shieldwall) to |= kEdge;
    }
  } else {
    to = king_traps(variant, position).any() ? Bitboard::all() : neighbours(from);
  }

  MoveList found;
  for (const Square piece : position.pieces(position.mover)) {
    const Bitboard reach = destinations(variant, position, piece);
    for (const Square square : from.has(piece) ? reach : reach& to) {
      Position next = position;
      apply_move(variant, next, {piece, square});
      next.mover = position.mover;
      if (king_decides(variant, next)) found.push_back({piece, square});
    }
  }
  return found;
}

}  // namespace tablut
