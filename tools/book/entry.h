#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/base/json.h"
#include "core/symmetry.h"
#include "mcts/chances.h"
#include "mcts/proof.h"
#include "mcts/solver/zones/zone_search.h"

namespace tablut {

/// What a book knows of one position, whatever moves led to it.
struct Entry {
  struct Searched {
    Move move;
    std::uint32_t visits;
    float prior;
    Chances chances;
  };

  // The position's own analysis.
  std::uint32_t visits = 0;
  std::vector<Searched> searched;  ///< Its best moves, best first.

  /// A win that the checker has verified, or that follows from the positions after it.
  std::optional<Proof> proof;
  std::optional<Move> winning_move;

  // The solver's own work on it, in evaluations, and White's moves if that gave no proof.
  std::int64_t work = 0;
  std::vector<ZoneSearch::Try> tries;

  // What follows from the positions after it.
  Chances chances;        ///< Only if has_chances().
  float remoteness = 0;   ///< Of the nearest position that wants analysis: see `Grower`.
  double work_left = 0;   ///< A guess, in evaluations, for a proof that White wins.
  double work_below = 0;  ///< What has gone into the positions after it.

  [[nodiscard]] bool has_chances() const { return visits > 0 || proof; }

  /// Takes in whatever of its own analysis and work is better in `news`.
  void add(const Entry& news);
  /// Turns its moves.
  void turn(Symmetry symmetry);
  /// Throws InputError unless the game's position allows them all.
  void require_legal_moves(const Game& game) const;
};

/// It leaves out what is empty.
Json entry_json(const Entry& entry);
/// Throws InputError.
Entry entry_from(const Json& json);

}  // namespace tablut
