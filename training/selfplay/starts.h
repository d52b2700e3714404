#pragma once

#include <optional>

#include "core/base/random.h"
#include "core/game.h"
#include "mcts/evaluator.h"
#include "training/config/start_options.h"
#include "training/data/shard_game.h"

namespace tablut {

struct Opening {
  Game game;
  Start start;
};

/// Chooses where self-play games begin. Left alone they collapse to one line that one side wins,
/// so most begin from a random position that the network thinks is open. It belongs to one thread.
class StartSampler {
 public:
  StartSampler(const Variant& variant, Evaluator& evaluator, const StartOptions& options)
      : variant_(variant), evaluator_(evaluator), options_(options) {}

  Opening next(Random& random);

  /// Offers a finished game to branch from.
  void remember(const Game& game) { last_game_ = game; }

 private:
  [[nodiscard]] Game propose(Start start, Random& random) const;
  /// Plays on while the game, which has these chances, looks lopsided.
  void even_out(Game& game, Chances chances, Random& random) const;

  const Variant& variant_;
  Evaluator& evaluator_;
  StartOptions options_;
  std::optional<Game> last_game_;
};

}  // namespace tablut
