#include "core/perft.h"

#include "core/captures.h"
#include "core/movement.h"

namespace tablut {
namespace {

std::uint64_t count_sequences(const Variant& variant, const Position& position, int depth) {
  std::uint64_t count = 0;
  if (depth == 1) {
    // In one direction, no two pieces reach the same square.
    const Bitboard empty = open_to_soldiers(variant, position, position.mover);
    for (const Direction direction : kDirections) {
      count += (slides(variant, position.soldiers(position.mover), direction, empty) &
                variant.soldier_stops())
                   .count();
    }
    if (position.mover == Side::kWhite) {
      count += destinations(variant, position, position.king).count();
    }
    return count;
  }
  for (const Move move : generate_moves(variant, position)) {
    Position next = position;
    if (!apply_move(variant, next, move).win) count += count_sequences(variant, next, depth - 1);
  }
  return count;
}

}  // namespace

std::uint64_t perft(const Game& game, int depth) {
  if (depth == 0) return 1;
  if (game.over() && !game.ended_by_history()) return 0;
  return count_sequences(game.variant(), game.position(), depth);
}

}  // namespace tablut
