#pragma once

#include <deque>
#include <functional>
#include <optional>

#include "core/base/crew.h"
#include "mcts/solver/depth_first.h"

namespace tablut {

/// One side's depth-first searches, one for each member of a crew.
class Team {
 public:
  Team(const Game& game, Knowledge& knowledge, Crew& crew);

  /// Has each thread run `job` with its own search. The first that finds something, or throws,
  /// decides for all, and the others are given up.
  template <typename Result>
  std::optional<Result> race(const std::function<std::optional<Result>(DepthFirst&)>& job);

  /// As DepthFirst::win at full breadth, with the attacker's first moves shared out.
  Found win(int plies);

  /// For work that needs one thread.
  DepthFirst& first() { return members_.front(); }

 private:
  std::optional<Branch> try_moves(const Game& game, const MoveList& moves, int plies);

  Budget& budget_;
  Crew& crew_;
  DepthFirst captain_;
  std::deque<DepthFirst> members_;
};

}  // namespace tablut
