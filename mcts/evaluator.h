#pragma once

#include <array>
#include <cstddef>
#include <future>
#include <optional>
#include <span>

#include "core/game.h"
#include "mcts/chances.h"

namespace tablut {

/// A position to judge, and room for the answer.
struct Query {
  Position position;
  bool repeated = false;  ///< The position has stood before in the game.
  MoveList moves;         ///< Legal moves; the search leaves out some that it knows to lose.

  Chances chances;
  std::array<float, kMaxMoves> logits;  ///< One for each of `moves`.

  int quiet_plies = 0;  ///< Part of the question: the plies since the last capture.
  int plies = 0;        ///< And those of the whole game.
  /// Part of the answer, if the evaluator can tell: about how long the game will go on.
  std::optional<float> plies_left;

  void ask(const Game& game, const MoveList& candidates) {
    moves = candidates;
    ask(game);
  }
  /// About the moves that it has already.
  void ask(const Game& game) {
    position = game.position();
    repeated = game.repeated();
    quiet_plies = game.quiet_plies();
    plies = game.plies();
  }
};

using Batch = std::span<Query* const>;

/// Judges positions. Threads may share an evaluator unless its class says otherwise.
class Evaluator {
 public:
  virtual ~Evaluator() = default;

  /// Fills in every query's answer.
  virtual void evaluate(Batch batch) = 0;

  /// The fewest queries that it answers at nearly its full speed. A search is the stronger, the
  /// fewer it must choose before it has their answers.
  [[nodiscard]] virtual std::size_t good_batch() const { return 16; }

  /// As evaluate(), but a device may work while the caller does something else. The answers are
  /// there once get() returns; the batch must live until then.
  [[nodiscard]] virtual std::future<void> submit(Batch batch) {
    return std::async(std::launch::deferred, [this, batch] { evaluate(batch); });
  }
};

}  // namespace tablut
