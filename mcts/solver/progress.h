#pragma once

#include <memory>
#include <span>

#include "core/game.h"
#include "mcts/evaluator.h"

namespace tablut {

struct Attacker;
using Attackers = std::span<const std::unique_ptr<Attacker>>;

/// Keeps all that a search has found, so that a later one can go on.
class SolverProgress {
 public:
  virtual ~SolverProgress() = default;

  /// Fills attackers that have not searched yet, if anything is kept. Throws InputError if what is
  /// kept is of another kind, is damaged, or belongs to another game.
  virtual void restore(const Game& game, Evaluator& evaluator, Attackers sides) = 0;
  virtual void save(const Game& game, Attackers sides) = 0;
};

}  // namespace tablut
