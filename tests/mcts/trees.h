#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <functional>

#include "mcts/puct.h"
#include "tests/support/fake_evaluators.h"
#include "tests/support/games.h"

namespace tablut {

/// Works as one of the search's walkers, until it has its visits or is settled.
inline void walk(PuctSearch& search, Evaluator& evaluator, std::size_t walker = 0) {
  QueryQueue queue;
  while (!search.stock().settled && search.stock().root.visits < search.options().visits) {
    search.extend(queue, evaluator, walker);
    queue.submit();
    queue.wait();
    search.collect(walker);
  }
}

inline void run(PuctSearch& search, Evaluator& evaluator, const Game& game) {
  search.start(game);
  walk(search, evaluator);
}

/// Sure of a few moves, which it plays in every order.
inline FakeEvaluator narrow_evaluator() {
  return FakeEvaluator(count_material, [](Move move) {
    return static_cast<float>(mix(move.from(), move.to()) % 64);
  });
}

/// Calls `look` for each node, with the game at it.
inline void for_each_node(const Node& node, Game& game,
                          const std::function<void(const Node&)>& look) {
  look(node);
  for (const Edge& edge : node.edges()) {
    if (edge.child == nullptr || edge.child->parent != &node) continue;
    game.play_checked(edge.move);
    for_each_node(*edge.child, game, look);
    game.undo();
  }
}

/// That a node is proven just if its edges prove it, and that nothing is in flight.
inline void expect_consistent(const Node& node) {
  const auto wins = [&](const Edge& edge) { return preference(edge.proof(), node.mover) > 0; };
  const auto proven = [](const Edge& edge) { return edge.proven != 0; };
  ASSERT_EQ(node.proven != 0,
            std::ranges::any_of(node.edges(), wins) ||
                (node.untried.empty() && std::ranges::all_of(node.edges(), proven)));
  for (const Edge& edge : node.edges()) {
    ASSERT_EQ(edge.in_flight, 0);
    if (edge.child != nullptr && edge.child->parent == &node && edge.child->proven != 0) {
      ASSERT_EQ(edge.proof().value().result, edge.child->proof()->result);
    }
  }
}

}  // namespace tablut
