#include "core/fort.h"

#include "core/captures.h"
#include "core/movement.h"

namespace tablut {
namespace {

/// How a game ends in which `side` only goes to and fro, unless that may be a loss for it.
std::optional<Result> result_of_waiting(const Rules& rules, Side side) {
  if (side == Side::kWhite && rules.has_deadline()) return std::nullopt;
  if (rules.repetition == Rules::Repetition::kDraw) return Result::kDraw;
  const auto opponent_loses =
      side == Side::kWhite ? Rules::Repetition::kBlackLoses : Rules::Repetition::kWhiteLoses;
  if (rules.repetition != opponent_loses) return std::nullopt;
  const bool may_be_drawn = (rules.max_plies > 0 && !rules.has_deadline()) ||
                            rules.max_quiet_plies > 0 || rules.no_moves == Rules::NoMoves::kDraw;
  return may_be_drawn ? Result::kDraw : win_for(side);
}

/// Every square that the pieces of `side` could ever stand on, while `wall` stays. It gives up as
/// soon as it has one of `enough`.
Bitboard range_of(const Variant& variant, Side side, Bitboard pieces, Bitboard wall,
                  Bitboard enough) {
  const bool white = side == Side::kWhite;
  const Bitboard stops = (white ? variant.king_stops() : variant.soldier_stops()) - wall;
  const Bitboard passes = (variant.throne() & variant.crossable()) - wall -
                          (white ? Bitboard() : variant.barriers(side));
  for (Bitboard front = pieces; front.any() && (front & enough).none(); pieces |= front) {
    Bitboard next;
#pragma GCC unroll 4
    for (const Direction direction : kDirections) {
      const Bitboard stepped = front.shifted(stride(direction)) & variant.enterable(direction);
      next |= stepped | (stepped & passes).shifted(stride(direction));
    }
    front = (next & stops) - pieces;
  }
  return pieces;
}

/// The board with the opponent on every square `outside`, and of the owner's pieces only `wall`.
Board siege_of(const Board& board, Side owner, Bitboard wall, Bitboard outside) {
  if (owner == Side::kWhite) return {outside, wall & board.guards, board.king};
  // The king captures as any of these would, and off the throne he leaves it hostile.
  return {wall, outside, 0};
}

/// The squares that the opponent can never touch or come next to, if the wall does its job.
Bitboard shelter(const Variant& variant, const Board& board, Side owner) {
  const Side enemy = opponent(owner);
  const Bitboard goals = variant.rules().exit_fort ? kEdge : variant.escapes();
  const Bitboard exits = owner == Side::kBlack ? goals : Bitboard();
  const Bitboard empty = variant.king_stops() - board.occupied();
  Bitboard wall = board.pieces(owner);
  Bitboard outside = board.pieces(enemy);
  while (true) {
    outside = range_of(variant, enemy, outside, wall, exits);
    if ((outside & exits).any() || (empty - outside - neighbours(outside)).none()) return {};
    const Bitboard weak =
        attacks(variant, siege_of(board, owner, wall, outside), enemy, outside).victims;
    if (weak.none()) break;
    wall -= weak;
    outside |= weak;
  }
  if (owner == Side::kWhite) {
    if ((king_traps(variant, siege_of(board, owner, wall, outside)) & outside).any()) return {};
    if (variant.rules().encirclement && (flood(wall, ~outside) & kEdge).none()) return {};
  }
  return ~(outside | neighbours(outside));
}

/// The wall must hold with the piece at either end, since the king's place decides whether the
/// throne is hostile.
bool can_wait(const Variant& variant, const Board& board, Side owner) {
  const Bitboard safe = shelter(variant, board, owner);
  for (const Square from : safe& board.pieces(owner)) {
    for (const Square to : safe& destinations(variant, board, from)) {
      Board moved = board;
      moved.shift(owner, from, to);
      if (destinations(variant, moved, to).has(from) && shelter(variant, moved, owner) == safe)
        return true;
    }
  }
  return false;
}

}  // namespace

std::optional<Fort> find_fort(const Variant& variant, const Board& board, Side owner) {
  const std::optional<Result> result = result_of_waiting(variant.rules(), owner);
  if (!result || !can_wait(variant, board, owner)) return std::nullopt;
  return Fort{owner, *result};
}

std::optional<Fort> find_fort(const Variant& variant, const Board& board) {
  std::optional<Fort> whites = find_fort(variant, board, Side::kWhite);
  const std::optional<Fort> blacks = find_fort(variant, board, Side::kBlack);
  if (!whites) return blacks;
  whites->mutual = blacks.has_value();
  return whites;
}

std::optional<Outcome> outcome_by_fort(const Variant& variant, const Board& board) {
  const std::optional<Fort> fort = find_fort(variant, board);
  if (!fort || *fort == Fort{Side::kBlack, Result::kDraw}) return std::nullopt;
  return Outcome{fort->at_worst, Reason::kFort};
}

}  // namespace tablut
