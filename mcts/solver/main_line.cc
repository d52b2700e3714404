#include "mcts/solver/main_line.h"

#include <algorithm>

#include "core/tactics.h"

namespace tablut {
namespace {

/// What is still needed after a move for which a strategy gives `plies`, or -1 if the move spoils
/// the win.
int plies_after(Game& game, Move move, int plies, Side winner) {
  game.play(move);
  if (game.over()) {
    plies = game.outcome()->result == win_for(winner) ? 0 : -1;
  } else if (game.mover() == winner && wins_at_once(game)) {
    plies = 1;
  }
  game.undo();
  return plies;
}

Move winners_move(Game& game, const Strategy& strategy) {
  if (!wins_at_once(game)) return strategy.move().value();
  const MoveList legal = game.legal_moves();
  return *std::ranges::find_if(
      legal, [&](Move move) { return plies_after(game, move, 1, game.mover()) == 0; });
}

Move losers_move(Game& game, const Strategy& strategy, DepthFirst& search, bool quickest) {
  const MoveList legal = game.legal_moves();
  const std::vector<Strategy> rest = strategy.after(game, legal);
  const auto length = [&](Move reply) {
    const Strategy& its = rest[std::ranges::find(legal, reply) - legal.begin()];
    return plies_after(game, reply, its.plies(), search.attacker());
  };
  MoveList slowest = legal;
  const int plies = length(std::ranges::max(slowest, {}, length));
  slowest.erase_if([&](Move reply) { return length(reply) < plies; });
  if (!quickest || plies <= 1) return slowest[0];
  for (const Move reply : slowest) {
    try {
      if (!search.after(reply, [&] { return search.win(plies - 1, Breadth::kFull); })) return reply;
    } catch (const Budget::Spent&) {
      return reply;
    }
  }
  return slowest[0];
}

}  // namespace

std::vector<Move> main_line(Game& game, Strategy strategy, DepthFirst& search, bool quickest) {
  std::vector<Move> line;
  while (!game.over()) {
    line.push_back(game.mover() == search.attacker()
                       ? winners_move(game, strategy)
                       : losers_move(game, strategy, search, quickest));
    strategy = strategy.after(game, line.back());
    game.play_checked(line.back());
  }
  for (std::size_t i = 0; i < line.size(); ++i) game.undo();
  return line;
}

}  // namespace tablut
