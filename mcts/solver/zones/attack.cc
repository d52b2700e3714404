#include "mcts/solver/zones/attack.h"

#include <cstdlib>

#include "core/captures.h"

namespace tablut {
namespace {

/// The squares that a move passes, and its last.
Bitboard path_of(Move move) {
  const int span = move.to() - move.from();
  const int one = (std::abs(span) >= kBoardSize ? kBoardSize : 1) * (span > 0 ? 1 : -1);
  Bitboard path;
  for (Square square = move.to(); square != move.from(); square -= one)
    path |= Bitboard::of(square);
  return path;
}

}  // namespace

Zone escape_zone(const Variant& variant, Square king, Direction direction) {
  const Bitboard line = variant.ray(king, direction);
  return Zone{.barred = line,
              .guards = {},
              .clear = line,
              .king = king,
              .mover = Side::kWhite,
              .plies = 1,
              .move = {king, (line & variant.escapes()).first()}};
}

std::optional<Zone> zone_before(const Variant& variant, const Position& position, Move move,
                                const Zone& next) {
  const Bitboard from = Bitboard::of(move.from());
  const Bitboard path = path_of(move);
  Bitboard guards = next.guards | from;
  // A soldier that stands in the next zone is one that the move captures.
  for (const Square victim : next.barred & position.black)
    guards |= Bitboard::of(2 * victim - move.to());
  guards &= position.guards;
  Bitboard barred = (next.barred - position.black) | path;
  if (variant.rules().encirclement &&
      is_encircled({variant.soldier_stops() - barred, guards, position.king})) {
    const Bitboard room = flood(Bitboard::of(position.king), ~position.black);
    if ((room & kEdge).none()) return std::nullopt;
    barred |= room;
  }
  return Zone{.barred = barred - guards - Bitboard::of(position.king),
              .guards = guards,
              .clear = (next.clear - from - Bitboard::of(position.king)) | path,
              .king = position.king,
              .mover = Side::kWhite,
              .plies = next.plies + 1,
              .move = move};
}

}  // namespace tablut
