#include "mcts/scope.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/notation.h"
#include "core/symmetry.h"

namespace tablut {
namespace {

bool holds(const std::vector<Move>& moves, Move move) {
  return std::ranges::count(moves, move) > 0;
}

/// Those of the position, less any that an impending repetition might tell apart.
std::vector<Symmetry> game_symmetries(const Game& game) {
  std::vector<Symmetry> symmetries = symmetries_of(game.position());
  if (!game.near_repetition()) return symmetries;
  std::erase_if(symmetries, [&](Symmetry symmetry) {
    for (int ply = game.plies() - game.quiet_plies(); ply < game.plies(); ++ply) {
      if (symmetry(game.position_at(ply)) != game.position_at(ply)) return true;
    }
    return false;
  });
  return symmetries;
}

void require_legal(const Game& game, const std::vector<Move>& moves) {
  for (const Move move : moves) {
    if (game.allows(move)) continue;
    throw InputError("{} is illegal: {}", to_string(move), game.why_not(move));
  }
}

}  // namespace

std::vector<MoveGroup> root_groups(const Game& game, const Scope& scope,
                                   std::optional<Move> leader) {
  if (game.over()) return {};
  require_legal(game, scope.only);
  require_legal(game, scope.avoided);
  const std::vector<Symmetry> symmetries = game_symmetries(game);
  if (symmetries.size() == 1 && scope.only.empty() && scope.avoided.empty()) return {};

  const auto are_images = [&](Move one, Move other) {
    return std::ranges::any_of(symmetries,
                               [&](Symmetry symmetry) { return symmetry(one) == other; });
  };
  const MoveList legal = game.legal_moves();
  std::vector<Move> moves =
      scope.only.empty() ? std::vector(legal.begin(), legal.end()) : scope.only;
  std::ranges::stable_partition(moves, [&](Move move) { return move == leader; });
  std::vector<MoveGroup> groups;
  for (const Move move : moves) {
    if (holds(scope.avoided, move)) continue;
    auto group = std::ranges::find_if(
        groups, [&](const MoveGroup& one) { return are_images(one.front(), move); });
    if (group == groups.end()) group = groups.emplace(group);
    if (!holds(*group, move)) group->push_back(move);
  }
  if (groups.empty()) throw InputError("no move is left to search");

  const auto mirrors_an_avoided_move = [&](const MoveGroup& group) {
    return !holds(scope.only, group.front()) && std::ranges::any_of(scope.avoided, [&](Move move) {
      return are_images(move, group.front());
    });
  };
  if (!std::ranges::all_of(groups, mirrors_an_avoided_move))
    std::erase_if(groups, mirrors_an_avoided_move);
  return groups;
}

}  // namespace tablut
