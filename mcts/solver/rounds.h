#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>

#include "mcts/solver/attacker.h"
#include "mcts/solver/solver.h"

namespace tablut {

/// Gives turns to the searches of the two sides, which close in on the length from both ends.
class Rounds {
 public:
  /// The full-width search's nodes for each side in the first round.
  static constexpr std::int64_t kFirstNodes = 4096;

  /// The options must outlive it.
  Rounds(Game game, Evaluator& evaluator, const SolveOptions& options);

  /// The work that a round with so many full-width nodes takes.
  [[nodiscard]] static std::int64_t usual_work(std::int64_t nodes);
  /// Throws Budget::Spent at a limit, and may go on after that.
  void play(std::int64_t nodes);
  [[nodiscard]] bool finished() const;
  /// Also saves the progress, if the options have a place for it.
  [[nodiscard]] Solution solution();

  /// Takes in that `side` has a win within `plies`, and so wants only a quicker one.
  void expect_win(Attacker& side, int plies);
  /// The same, for a win with its strategy.
  void accept(Attacker& side, const Strategy& win);
  /// Whether a win could have this length. But for a repetition, the winner moves last.
  [[nodiscard]] bool could_take(Attacker& side, int plies) const;

  [[nodiscard]] Attacker& attacker(Side side) { return *sides_[side == game_.mover() ? 0 : 1]; }
  /// The side that is known to win, or null.
  [[nodiscard]] Attacker* winner() const { return winner_; }
  [[nodiscard]] const Game& game() const { return game_; }
  [[nodiscard]] Budget& budget() { return budget_; }

 private:
  void resume(SolverProgress& progress);
  [[nodiscard]] bool wants_turn(const Attacker& side) const;
  void search_full_width(Attacker& side, std::int64_t nodes);
  void search_selectively(Attacker& side, std::int64_t work);
  void search_by_zones(Attacker& side, std::int64_t work);
  void search_best_first(Attacker& side, std::int64_t work);
  void save_if_due();
  /// The side's share of the selective searches, by the network's opinion, which may be wrong.
  double hope(const Attacker& side);

  Game game_;
  Evaluator& evaluator_;
  const SolveOptions& options_;
  Budget budget_;
  Crew crew_;
  std::array<std::unique_ptr<Attacker>, 2> sides_;  ///< The mover first.
  Attacker* winner_ = nullptr;
  std::optional<Chances> chances_;
  std::int64_t enough_work_ = 0;
  std::int64_t full_width_nodes_ = 0;
};

}  // namespace tablut
