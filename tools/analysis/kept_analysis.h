#pragma once

#include <cstdint>
#include <optional>

#include "mcts/scope.h"
#include "tools/analysis/analysis.h"

namespace tablut {

/// What to take from the books that ship. Their searches are the shipped network's opinions, which
/// must not pass for another network's.
enum class FromShipped : std::uint8_t { kAll, kProofs };

/// Analysis that was done earlier, as a book has it. Threads may share it.
class KeptAnalysis {
 public:
  virtual ~KeptAnalysis() = default;

  /// Its moves are those of which anything is known. The game is of any rules, and not over.
  [[nodiscard]] virtual std::optional<Analysis> look_up(const Game& game,
                                                        FromShipped shipped) const = 0;
};

/// Whether it has a proof, and the move to play by it.
bool has_best_move(const Analysis& kept, Side mover);

/// Whether it tells at least as much as a search of so many visits would.
bool spares_a_search(const Analysis& kept, std::uint32_t visits, const Scope& scope);

/// Gives a search's answer the proofs that it has not found itself. That may add one move.
void add_proofs(const Analysis& kept, Side mover, const Scope& scope, Analysis& searched);

}  // namespace tablut
