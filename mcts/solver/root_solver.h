#pragma once

#include <memory>

#include "mcts/evaluator.h"
#include "mcts/prover.h"

namespace tablut {

/// The solver, as PUCT's prover. The evaluator must outlive it.
std::unique_ptr<Prover> make_root_solver(Evaluator& evaluator);

}  // namespace tablut
