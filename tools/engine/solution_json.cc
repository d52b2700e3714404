#include "tools/engine/solution_json.h"

#include "core/game_json.h"
#include "core/notation.h"

namespace tablut {

Json solution_json(const Game& game, const Solution& solution, double seconds,
                   std::string_view callers_reason) {
  const std::optional<Certificate>& proof = solution.proof;
  Json stopped;
  if (solution.stopped_by == Limit::kNodes) stopped = "nodes";
  if (solution.stopped_by == Limit::kMemory) stopped = "memory";
  if (solution.stopped_by == Limit::kCaller) stopped = callers_reason;
  return {{"position", to_string(game.position())},
          {"winner", proof ? Json(name_of(win_for(proof->winner))) : Json()},
          {"plies", proof ? Json(proof->plies) : Json()},
          {"move", solution.line.empty() ? Json() : Json(to_string(solution.line.front()))},
          {"pv", move_names(solution.line)},
          {"quickest", solution.quickest},
          {"min_plies", solution.at_least},
          {"stopped", stopped},
          {"nodes", solution.nodes},
          {"full_width_nodes", solution.full_width_nodes},
          {"evaluations", solution.evaluations},
          {"seconds", seconds}};
}

Json proof_time_json(const Game& game, const Solution& trial, const ProofTime& time) {
  return {{"position", to_string(game.position())},
          {"winner", trial.proof ? Json(name_of(win_for(trial.proof->winner))) : Json()},
          {"estimated_seconds", time.seconds ? Json(*time.seconds) : Json()},
          {"median_seconds", time.median_seconds ? Json(*time.median_seconds) : Json()},
          {"samples", time.samples},
          {"failed_samples", time.failures}};
}

}  // namespace tablut
