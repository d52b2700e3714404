#include "tools/analysis/kept_analysis.h"

#include <algorithm>
#include <functional>

namespace tablut {
namespace {

bool leaves_out_moves(const Scope& scope) { return !scope.only.empty() || !scope.avoided.empty(); }

bool are_alike(const MoveAnalysis& one, const MoveAnalysis& other) {
  return one.move == other.move || std::ranges::count(one.twins, other.move) > 0 ||
         std::ranges::count(other.twins, one.move) > 0;
}

/// Lists the book's winning move, if the search has passed it over.
void add_winning_move(const MoveAnalysis& winning, Analysis& searched) {
  if (std::ranges::any_of(searched.moves, std::bind_front(are_alike, std::cref(winning)))) return;
  MoveAnalysis& added = searched.moves.emplace_back(winning);
  const auto passed = std::ranges::find(searched.unsearched, winning.move, &MoveShare::move);
  if (passed == searched.unsearched.end()) return;
  added.prior = passed->share;
  searched.unsearched.erase(passed);
}

}  // namespace

bool has_best_move(const Analysis& kept, Side mover) {
  if (!kept.proof || kept.moves.empty()) return false;
  // A loser's longest defence may be any move that is not listed.
  return preference(kept.proof, mover) > 0 ? kept.moves.front().proof.has_value()
                                           : kept.unsearched.empty();
}

bool spares_a_search(const Analysis& kept, std::uint32_t visits, const Scope& scope) {
  return !leaves_out_moves(scope) && kept.visits >= visits && !kept.moves.empty() &&
         (kept.moves.size() >= scope.lines || kept.unsearched.empty());
}

void add_proofs(const Analysis& kept, Side mover, const Scope& scope, Analysis& searched) {
  const auto sign = [mover](const Verdict& verdict) {
    return std::clamp(preference(verdict.proof, mover), -1, 1);
  };
  const auto prove = [](Verdict& verdict, Proof proof) {
    verdict = {Chances::certain(proof.result), proof};
  };
  if (!kept.moves.empty() && sign(kept.moves.front()) > 0 && !leaves_out_moves(scope))
    add_winning_move(kept.moves.front(), searched);
  for (MoveAnalysis& move : searched.moves) {
    if (move.proof) continue;
    const auto known =
        std::ranges::find_if(kept.moves, std::bind_front(are_alike, std::cref(move)));
    if (known != kept.moves.end() && known->proof) {
      prove(move, *known->proof);
      if (known->move == move.move && known->line.size() > 1) move.line = known->line;
    } else if (sign(kept) < 0) {
      prove(move, *kept.proof);
    }
  }
  std::ranges::stable_sort(searched.moves, std::greater(), sign);
  if (searched.proof) return;
  if (sign(kept) < 0) prove(searched, *kept.proof);
  if (!searched.moves.empty() && sign(searched.moves.front()) > 0)
    prove(searched, *searched.moves.front().proof);
}

}  // namespace tablut
