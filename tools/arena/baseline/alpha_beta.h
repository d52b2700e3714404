#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <vector>

#include "mcts/move_time.h"
#include "mcts/player.h"

namespace tablut {

struct AlphaBetaLimits {
  std::int64_t nodes = 20'000;
  std::optional<std::chrono::milliseconds> movetime;
};

/// A fixed reference that owes nothing to a network: principal-variation search with iterative
/// deepening, a transposition table, late-move reductions, and no depth spent on answering a threat
/// to the king's fate. Each call of think() searches one depth, so give its games their own
/// threads.
class AlphaBetaPlayer final : public Player {
 public:
  /// In a game's first `blurred_plies`, the seed shifts each evaluation by up to a quarter of a
  /// soldier. That varies its openings, and leaves its tactics sound.
  explicit AlphaBetaPlayer(const AlphaBetaLimits& limits, int blurred_plies = 0);

  void new_game(std::uint64_t seed) override;
  std::optional<Decision> think(const Game& game, QueryQueue& queue) override;
  void set_time(MoveTime time) { limits_.movetime = time.optimum.value_or(time.maximum); }

  /// The positions that the last move's search entered. Those that only the tests for immediate
  /// wins and losses looked at do not count.
  [[nodiscard]] std::int64_t nodes() const { return nodes_; }

 private:
  enum class Bound : std::uint8_t { kExact, kAtLeast, kAtMost };

  struct Entry {
    std::uint64_t key = 0;
    int score = 0;
    Move move{0, 0};
    std::int8_t depth = -1;
    Bound bound = Bound::kExact;
  };

  struct Window {
    int alpha;
    int beta;
  };

  [[nodiscard]] int evaluate(const Game& game, int ply) const;
  int search(Game& game, int depth, int ply, Window window);
  int search_moves(Game& game, const MoveList& moves, int depth, int ply, Window window);
  int search_move(Game& game, Move move, int depth, int ply, Window window);
  [[nodiscard]] std::vector<Move> ordered(const Position& position, const Variant& variant,
                                          const MoveList& moves, Move first);
  int& merit(Side side, Move move);
  [[nodiscard]] bool out_of_budget();

  AlphaBetaLimits limits_;
  int blurred_plies_;
  std::uint64_t seed_ = 0;
  std::vector<Entry> table_;
  std::vector<int> merits_;  ///< How often each move has refuted, weighted by depth.

  int depth_ = 0;  ///< Of the last iteration; 0 between moves.
  std::chrono::steady_clock::time_point began_;
  std::int64_t nodes_ = 0;
  bool stopped_ = false;
  Move best_{0, 0};
};

}  // namespace tablut
