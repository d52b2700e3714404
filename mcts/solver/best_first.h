#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "mcts/evaluator.h"
#include "mcts/solver/depth_first.h"
#include "mcts/solver/proof_node.h"

namespace tablut {

/// A proof-number search for one side's win within `plies`, which the network steers. It always
/// works on the line whose proof looks cheapest. It finds deep wins, but shows no absence of one.
/// Its nodes form a tree, so each has one history; transpositions meet in the plans.
class BestFirst {
 public:
  BestFirst(Game game, int plies, Knowledge& knowledge, Evaluator& evaluator);

  /// Looks at one more position. Threads may do so at once, each with a search of its own that has
  /// the same knowledge. If it throws, the tree is as it was.
  Found advance(DepthFirst& search);
  [[nodiscard]] bool exhausted() const;

  [[nodiscard]] int plies() const { return plies_; }
  void write(WordWriter& out) const { root_->write(out); }
  void read(WordReader& in) { root_->read(in, knowledge_.plans, game_, plies_); }

 private:
  using Line = std::vector<std::shared_ptr<ProofNode>>;

  /// Plays the cheapest line, as far as a position that is new or known to be won.
  Line descend(DepthFirst& search);
  /// Takes the line back, with whatever is won at its end.
  void ascend(const Line& line, DepthFirst& search);

  Game game_;
  int plies_;
  Knowledge& knowledge_;
  Evaluator& evaluator_;
  mutable std::mutex mutex_;  ///< For the tree. It is not held while a position is looked at.
  std::shared_ptr<ProofNode> root_;
};

}  // namespace tablut
