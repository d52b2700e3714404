#pragma once

#include <cstddef>
#include <limits>
#include <memory>
#include <vector>

#include "core/game.h"
#include "mcts/solver/plans.h"

namespace tablut {

// A cost is the logarithm of a proof number: of the work that a proof is guessed to need. Costs
// add up along a line, since each open reply may need as much work as the one in hand.
inline constexpr float kHopeless = std::numeric_limits<float>::infinity();

/// What a first look at a position leaves to be done. With no moves, the position is hopeless.
struct Prospects {
  struct Option {
    Move move;
    float move_cost;  ///< What choosing it costs the attacker.
    float guess;      ///< The cost of the position after it, until that has been looked at.
  };

  std::vector<Option> untried;  ///< The attacker's moves or the open replies, with the next last.
  std::vector<Branch> answers;  ///< The replies that are beaten.
  /// Plans to imitate, the likeliest first: here if the attacker is to move, or else after a reply.
  std::vector<StepId> hints;
};

/// A position in the best-first search's tree.
struct ProofNode : Prospects {
  ProofNode(const Option& arrival, bool attacker_moves, Budget& shared_budget);
  ~ProofNode();
  ProofNode(const ProofNode&) = delete;
  ProofNode& operator=(const ProofNode&) = delete;

  void open(Prospects prospects);
  /// The child to work on, made if need be.
  std::shared_ptr<ProofNode> choose(const Plans& plans);
  /// Takes in that the attacker beats one of the replies.
  void answer(const ProofNode& child, StepId plan);
  /// To be called whenever a child's cost or workers have changed.
  void update_cost();

  void write(WordWriter& out) const;
  /// `game` stands at this node, and `plies` are left.
  void read(WordReader& in, const Plans& plans, Game& game, int plies);

  /// Shared, since one thread may drop a node while another works below it.
  std::vector<std::shared_ptr<ProofNode>> children;
  Option arrived_by;
  float cost;
  /// For the defender's turn, the plan of a like position, if the attacker's move was taken from
  /// one.
  StepId model = kLastStep;
  Found won;
  int workers = 0;  ///< Threads that are at it or below it.
  bool attacking;
  bool opened = false;

 private:
  struct Choice {
    std::size_t child;  ///< One past the last for the next untried move.
    float cost;
  };

  [[nodiscard]] Choice best_attack() const;
  [[nodiscard]] Choice next_reply() const;

  Budget& budget_;
  std::size_t bytes_ = 0;  ///< Of its lists, when it was opened.
};

}  // namespace tablut
