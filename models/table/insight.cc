#include "models/table/insight.h"

#include "core/captures.h"
#include "core/movement.h"
#include "core/tactics.h"

namespace tablut::table {
namespace {

Bitboard route_from(const Variant& variant, Bitboard launches, Bitboard empty) {
  Bitboard route;
  for (const Direction direction : kDirections) {
    const Bitboard ahead = slides(variant, launches, direction, empty);
    for (Bitboard head = ahead & variant.escapes(); head.any();
         head = step(head, opposite(direction)) & ahead) {
      route |= head;
    }
  }
  return route;
}

/// What `side` can capture by arriving on `arrivals`. Only Black's victims can include the king.
Attacks threats(const Variant& variant, const Board& board, Side side, Bitboard arrivals) {
  Attacks found = attacks(variant, board, side, arrivals);
  if (side == Side::kWhite) return found;
  if (const Bitboard traps = king_traps(variant, board) & arrivals; traps.any()) {
    found.victims |= Bitboard::of(board.king);
    found.from |= traps;
  }
  return found;
}

}  // namespace

Insight insight_into(const Variant& variant, const Position& position) {
  const Bitboard king = Bitboard::of(position.king);
  const Bitboard occupied = position.occupied();
  const Bitboard empty = ~occupied;
  const Bitboard open_to_black = open_to_soldiers(variant, position, Side::kBlack);
  const Bitboard open_to_guards = open_to_soldiers(variant, position, Side::kWhite);
  Insight insight;
  Bitboard black_reach;
  Bitboard white_reach;
#pragma GCC unroll 4
  for (const Direction direction : kDirections) {
    const Bitboard by_black = slides(variant, position.black, direction, open_to_black);
    const Bitboard by_guards = slides(variant, position.guards, direction, open_to_guards);
    const Bitboard by_king = open_ray(variant, position.king, direction, occupied);
    const auto up_to_a_piece = [&](Bitboard passed) {
      return step(passed | king | by_king, direction);
    };
    insight.ends[2UL * direction] = up_to_a_piece(position.guards | by_guards);
    insight.ends[2UL * direction + 1] = up_to_a_piece(position.black | by_black);
    black_reach |= by_black & variant.soldier_stops();
    white_reach |= by_guards & variant.soldier_stops();
    insight.king_reach |= by_king & variant.king_stops();
  }
  if (variant.king_is_hammer()) white_reach |= insight.king_reach;

  const bool white_moves = position.mover == Side::kWhite;
  const Side waiter = opponent(position.mover);
  const Bitboard their_reach = white_moves ? black_reach : white_reach;
  const Attacks ours =
      threats(variant, position, position.mover, white_moves ? white_reach : black_reach);
  const Attacks theirs = threats(variant, position, waiter, their_reach);
  // With one of the mover's soldiers on every empty square, the victims are the unsafe squares.
  Board crowded = position;
  (white_moves ? crowded.guards : crowded.black) = empty;
  const Bitboard unsafe = attacks(variant, crowded, waiter, their_reach).victims;

  const Launches launches = king_launches(variant, position);
  insight.tactics = {insight.king_reach,
                     slides(variant, insight.king_reach, empty | king) & variant.king_stops(),
                     launches.one_line,
                     launches.two_lines,
                     ours.from | ours.victims,
                     theirs.from | theirs.victims,
                     unsafe,
                     their_reach};
  insight.room = flood(king, ~position.black);
  if (const Bitboard near = launches.one_line & insight.king_reach; near.any())
    insight.route = route_from(variant, near, empty | king);
  return insight;
}

}  // namespace tablut::table
