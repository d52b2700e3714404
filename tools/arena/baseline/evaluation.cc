#include "tools/arena/baseline/evaluation.h"

#include "core/captures.h"
#include "core/movement.h"
#include "core/tactics.h"

namespace tablut {
namespace {

constexpr int kSoldier = 100;
constexpr int kGuard = 150;

/// How near the king is to getting out, less how near he is to being caught.
int king_prospects(const Variant& variant, const Position& position) {
  const Bitboard king = Bitboard::of(position.king);
  const Bitboard in_one = destinations(variant, position, position.king);
  const Bitboard in_two = slides(variant, in_one, ~position.occupied()) - in_one;
  const Bitboard room = flood(king, ~position.black);
  const Launches launches = king_launches(variant, position);
  return 5 * in_one.count() + 2 * in_two.count() + 30 * (in_one & launches.one_line).count() +
         12 * (in_two & launches.two_lines).count() + 2 * room.count() +
         2 * (room & variant.escapes()).count() - 20 * (neighbours(king) & position.black).count();
}

}  // namespace

int static_evaluation(const Variant& variant, const Position& position) {
  const Bitboard guard_reach = soldier_reach(variant, position, Side::kWhite);
  const Bitboard black_reach = soldier_reach(variant, position, Side::kBlack);
  // The usual start, with its closed lines, comes out near zero.
  constexpr int kOffset = 200;
  const int for_white = kOffset + kGuard * position.guards.count() -
                        kSoldier * position.black.count() + king_prospects(variant, position) +
                        guard_reach.count() - black_reach.count();

  // In place of a search of captures: most of what the mover can take is as good as taken.
  const bool white = position.mover == Side::kWhite;
  const bool can_capture =
      attacks(variant, position, position.mover, white ? guard_reach : black_reach).victims.any();
  const int capture = can_capture ? (white ? kSoldier : kGuard) * 2 / 3 : 0;
  return (white ? for_white : -for_white) + capture;
}

}  // namespace tablut
