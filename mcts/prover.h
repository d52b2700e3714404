#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "core/game.h"
#include "mcts/proof.h"

namespace tablut {

/// One of the root's moves, and the proof for the position after it.
struct ProvenMove {
  Move move;
  Proof proof;
  /// Best play takes just so long. For a winning move, no other wins sooner.
  bool exact = false;
};

/// An exact search that works on PUCT's root in short turns, on one thread at a time.
class Prover {
 public:
  virtual ~Prover() = default;

  /// Turns to a game that is not over. If that follows a win which it has proved, the win is kept.
  virtual void start(const Game& game, std::size_t most_bytes) = 0;

  /// Looks for a win for either side, until PUCT gives its `best` move and the proof of the root by
  /// it. Then it looks for a quicker win, or tests whether a losing move lasts as long as it seems.
  /// It stops early if `keep_going` says no. Returns its work, as visits that take as long.
  virtual double take_turn(std::optional<ProvenMove> best,
                           const std::function<bool()>& keep_going) = 0;
  /// About what the next turn will cost.
  [[nodiscard]] virtual double next_turn() const = 0;
  /// Whether more turns would be of no use.
  [[nodiscard]] virtual bool finished() const = 0;

  [[nodiscard]] virtual std::span<const ProvenMove> findings() const = 0;
  /// Play from the root to the end of the game by one of them, or nothing if that proof was PUCT's.
  [[nodiscard]] virtual std::vector<Move> line(Move first) const = 0;
};

}  // namespace tablut
