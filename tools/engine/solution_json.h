#pragma once

#include <string_view>

#include "core/base/json.h"
#include "mcts/solver/solver.h"
#include "tools/engine/proof_time.h"

namespace tablut {

/// What `solve` has if it is given no other limit, in milliseconds.
inline constexpr int kSolveMovetime = 10'000;

/// The JSON of `solve`, but for its provenance. `callers_reason` names what made `keep_going` say
/// no.
Json solution_json(const Game& game, const Solution& solution, double seconds,
                   std::string_view callers_reason = "time");

/// `trial` is the short search that came before any sampling.
Json proof_time_json(const Game& game, const Solution& trial, const ProofTime& time);

}  // namespace tablut
