#include "core/movement.h"

#include <fmt/format.h>

#include "core/notation.h"
#include "core/outcome.h"

namespace tablut {
namespace {

[[gnu::always_inline]] inline Bitboard fill(const Variant& variant, Bitboard pieces,
                                            Direction direction, Bitboard empty) {
  const Bitboard landings = empty & variant.enterable(direction);
  return spread(pieces, direction, landings & variant.crossable()).shifted(stride(direction)) &
         landings;
}

/// The empty squares that stop the piece on `from`, and not the king.
Bitboard barriers_to(const Variant& variant, const Board& board, Square from) {
  if (from == board.king) return {};
  return variant.barriers(board.black.has(from) ? Side::kBlack : Side::kWhite);
}

Direction direction_of(Move move) {
  if (file_of(move.from()) == file_of(move.to())) return move.to() > move.from() ? kNorth : kSouth;
  return move.to() > move.from() ? kEast : kWest;
}

}  // namespace

Bitboard destinations(const Variant& variant, const Board& board, Square from) {
  const Bitboard occupied = board.occupied() | barriers_to(variant, board, from);
  return (open_ray(variant, from, kNorth, occupied) | open_ray(variant, from, kEast, occupied) |
          open_ray(variant, from, kSouth, occupied) | open_ray(variant, from, kWest, occupied)) &
         (from == board.king ? variant.king_stops() : variant.soldier_stops());
}

Bitboard slides(const Variant& variant, Bitboard pieces, Direction direction, Bitboard empty) {
  return fill(variant, pieces, direction, empty);
}

Bitboard slides(const Variant& variant, Bitboard pieces, Bitboard empty) {
  return fill(variant, pieces, kNorth, empty) | fill(variant, pieces, kEast, empty) |
         fill(variant, pieces, kSouth, empty) | fill(variant, pieces, kWest, empty);
}

Bitboard soldier_steps(const Variant& variant, const Board& board, Side side) {
  Bitboard squares;
  for (const Direction direction : kDirections) {
    squares |= board.soldiers(side).shifted(stride(direction)) & variant.enterable(direction);
  }
  return (squares - board.occupied()) & variant.soldier_stops();
}

MoveList generate_moves(const Variant& variant, const Position& position) {
  MoveList moves;
  for (const Square from : position.pieces(position.mover)) {
    for (const Square to : destinations(variant, position, from)) moves.push_back({from, to});
  }
  return moves;
}

bool has_move(const Variant& variant, const Position& position) {
  return soldier_steps(variant, position, position.mover).any() ||
         !generate_moves(variant, position).empty();
}

std::string why_illegal(const Variant& variant, const Position& position, Move move) {
  const Square from = move.from();
  const Square to = move.to();
  if (!position.occupied().has(from)) return fmt::format("{} is empty", square_name(from));
  if (!position.pieces(position.mover).has(from)) {
    return fmt::format("it is {}'s turn", name_of(position.mover));
  }
  if (from == to) return "the piece must move";
  if (file_of(from) != file_of(to) && rank_of(from) != rank_of(to)) {
    return "pieces move along a rank or a file";
  }
  const Direction direction = direction_of(move);
  for (Square square = from; square != to;) {
    square += stride(direction);
    if (position.occupied().has(square)) return fmt::format("{} is occupied", square_name(square));
    if (!variant.enterable(direction).has(square)) {
      return fmt::format("no piece may enter the camp at {}", square_name(square));
    }
    if (square != to && !variant.crossable().has(square)) return "no piece may cross the throne";
    if (square != to && barriers_to(variant, position, from).has(square)) {
      return variant.barriers(Side::kWhite).any() ? "only the king may cross the throne"
                                                  : "Black may not cross the throne";
    }
  }
  return variant.throne().has(to) ? "the piece may not stop on the throne"
                                  : "only the king may stop on a corner";
}

}  // namespace tablut
