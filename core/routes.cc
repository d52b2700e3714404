#include "core/routes.h"

#include "core/movement.h"

namespace tablut {
namespace {

/// With `just_one`, it stops at the first.
std::vector<std::vector<Move>> routes_of_length(const Variant& variant, Board board, int moves,
                                                bool just_one) {
  const Square from = board.king;
  const Bitboard reach = destinations(variant, board, from);
  std::vector<std::vector<Move>> routes;
  for (const Square to : moves == 1 ? reach & variant.escapes() : reach) {
    board.king = to;
    const auto rests = moves == 1 ? std::vector<std::vector<Move>>(1)
                                  : routes_of_length(variant, board, moves - 1, /*just_one=*/true);
    if (rests.empty()) continue;
    std::vector<Move>& route = routes.emplace_back(1, Move(from, to));
    route.insert(route.end(), rests.front().begin(), rests.front().end());
    if (just_one) break;
  }
  return routes;
}

}  // namespace

std::vector<std::vector<Move>> king_routes(const Variant& variant, const Board& board) {
  std::vector<std::vector<Move>> routes;
  for (int moves = 1; moves <= kLongestRoute && routes.empty(); ++moves)
    routes = routes_of_length(variant, board, moves, /*just_one=*/false);
  return routes;
}

}  // namespace tablut
