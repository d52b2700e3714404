#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <vector>

#include "core/base/random.h"
#include "core/game.h"
#include "mcts/chances.h"
#include "mcts/query_queue.h"

namespace tablut {

struct MoveShare {
  Move move;
  float share;
};

struct Decision {
  Move move;
  Chances chances;                ///< A searching player's view of the position it moved in.
  std::vector<MoveShare> policy;  ///< What a network should learn to play there; may be empty.

  static Decision only(Move move) { return {.move = move, .chances = {}, .policy = {}}; }
};

/// Thrown by a player that cannot go on. It loses the game.
class Forfeit : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Chooses moves without ever waiting, so that one thread can run hundreds.
class Player {
 public:
  virtual ~Player() = default;

  /// Comes before each game. The seed decides all the player's random choices in it.
  virtual void new_game(std::uint64_t seed) = 0;

  /// Thinks until it has a move, or returns nothing while it waits. Once what it added to `queue`
  /// is answered, pass the same game again to resume.
  [[nodiscard]] virtual std::optional<Decision> think(const Game& game, QueryQueue& queue) = 0;
};

/// Plays any legal move.
class RandomPlayer final : public Player {
 public:
  void new_game(std::uint64_t seed) override { random_.seed(seed); }

  std::optional<Decision> think(const Game& game, QueryQueue& /*queue*/) override {
    return Decision::only(random_element(random_, game.legal_moves()));
  }

 private:
  Random random_;
};

}  // namespace tablut
