#pragma once

#include <vector>

#include "core/base/random.h"
#include "mcts/evaluator.h"
#include "mcts/player.h"

namespace tablut {

/// What a guide should make of a position.
struct Lesson {
  Position position;
  float cost = 0;
  std::vector<MoveShare> policy;
};

/// Walks one line of a proof from `start`, and works out each position's cost from those after it:
/// White takes his cheapest move, and pays for all of Black's replies (Wu et al. 2022,
/// "AlphaZero-based Proof Cost Network to Aid Game Solving").
std::vector<Lesson> walk_a_proof(const Variant& variant, Position start, Evaluator& guide,
                                 Random& random);

}  // namespace tablut
