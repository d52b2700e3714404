#pragma once

#include <span>
#include <variant>
#include <vector>

#include "mcts/evaluator.h"
#include "mcts/solver/depth_first.h"
#include "mcts/solver/proof_node.h"

namespace tablut {

/// Takes the best-first search's first look at a position: by threats and imitation, and only then
/// by the network. It belongs to the thread of its search.
class Scout {
 public:
  /// The search for a proof began at `first_ply` of the game.
  Scout(DepthFirst& search, Knowledge& knowledge, Evaluator& evaluator, int first_ply)
      : search_(search),
        game_(search.game()),
        knowledge_(knowledge),
        evaluator_(evaluator),
        first_ply_(first_ply) {}

  /// A win within `plies` from where the search's game stands, or else what is left to do.
  std::variant<StepId, Prospects> look(int plies, std::vector<StepId> hints);

 private:
  std::variant<StepId, Prospects> look_at_attack(int plies, std::vector<StepId> hints);
  std::variant<StepId, Prospects> look_at_defence(int plies);
  /// Each move's cost is minus the logarithm of its prior, and its guess the network's doubt.
  std::vector<Prospects::Option> judge(const MoveList& moves);
  [[nodiscard]] bool is_dead_end(int plies) const;

  DepthFirst& search_;
  Game& game_;
  Knowledge& knowledge_;
  Evaluator& evaluator_;
  int first_ply_;
};

}  // namespace tablut
