#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "mcts/evaluator.h"
#include "tools/solver/depth_first.h"

namespace tablut {

/// A proof-number search for one side's win within `plies`, which the network steers. It always
/// works on the line whose proof looks cheapest. It finds deep wins, but shows no absence of one.
/// Its nodes form a tree, so each has one history; transpositions meet in the plans.
class BestFirst {
 public:
  /// `leaves` must search the same game, with the same plans and budget.
  BestFirst(Game& game, int plies, DepthFirst& leaves, Plans& plans, Evaluator& evaluator,
            Budget& budget);
  ~BestFirst();
  BestFirst(const BestFirst&) = delete;
  BestFirst& operator=(const BestFirst&) = delete;

  /// Opens one more position. Not to be called again once it has found a win, or is exhausted.
  Found advance();
  [[nodiscard]] bool exhausted() const;

 private:
  struct Node;
  struct Edge;

  /// `hints` are plans that won after other replies to the attacker's last move.
  Found visit(std::unique_ptr<Node>& node, int plies, std::span<const StepId> hints);
  Found open_attack(Node& node, int plies, std::span<const StepId> hints);
  Found open_defence(Node& node, int plies);
  Found press_attack(Node& node, int plies);
  Found press_defence(Node& node, int plies);

  void add_edges(Node& node, const MoveList& moves);
  [[nodiscard]] bool is_dead_end(int plies) const;
  void discard(std::unique_ptr<Node>& node);

  Game& game_;
  int plies_;
  int first_ply_;
  DepthFirst& leaves_;
  Plans& plans_;
  Evaluator& evaluator_;
  Budget& budget_;
  std::unique_ptr<Node> root_;
};

}  // namespace tablut
