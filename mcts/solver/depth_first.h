#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "core/game.h"
#include "mcts/solver/budget.h"
#include "mcts/solver/failures.h"
#include "mcts/solver/plans.h"

namespace tablut {

/// What all the threads know of one side's wins.
struct Knowledge {
  Knowledge(Side side, Budget& shared_budget)
      : attacker(side), budget(shared_budget), plans(budget), failures(budget) {}

  Side attacker;
  Budget& budget;
  Plans plans;
  Failures failures;
};

/// One thread's searches for one side's wins that need no network. Each starts from the game as it
/// stands, whoever is to move and even if it is over, and leaves it so. `plies` must not pass the
/// rules' ply limit, nor kMaxProofPlies.
class DepthFirst {
 public:
  /// Finds one of the attacker's moves that wins within so many plies, by trying everything.
  using Delegate = std::function<std::optional<Branch>(const Game&, const MoveList&, int plies)>;

  /// With a delegate, it leaves all the attacker's moves to that.
  DepthFirst(Game game, Knowledge& knowledge, Delegate delegate = nullptr);

  /// A win within `plies`. At full breadth, nothing means that there is none.
  Found win(int plies, Breadth breadth);

  /// A win within `plies` by a short run of threats.
  Found quick_win(int plies);

  /// What threats would win within `plies` if the defender could pass. It is only fit to imitate.
  Found win_after_pass(int plies);

  /// A win within `plies` by the moves of a plan that won elsewhere, helped out by threats:
  /// Kawano's simulation. Most replies to a quiet move change nothing, and this answers them
  /// without a search. It gives up after a few thousand nodes.
  Found imitate(StepId plan, int plies);

  /// Then the attacker has no win of any length.
  [[nodiscard]] bool defender_has_fort() const;

  /// The plan for the defender's turn, given one for each reply that minds the king.
  StepId conclude(std::vector<Branch> answers);

  /// Plans::find and Plans::settle, for the game as it stands. Only these may call those, since a
  /// plan that another history allowed may be too slow for this one.
  [[nodiscard]] Found recall(int plies) const;
  StepId settle(StepId plan);

  /// Asks `question` of the game as it stands after `move`.
  template <typename Question>
  auto after(Move move, const Question& question) {
    struct Undo {
      DepthFirst& search;
      ~Undo() {
        search.game_.undo();
        --search.depth_;
      }
    };
    meter_.count_node();
    game_.play(move);
    ++depth_;
    const Undo undo{*this};
    return question();
  }

  [[nodiscard]] Game& game() { return game_; }
  [[nodiscard]] Meter& meter() { return meter_; }
  [[nodiscard]] Side attacker() const { return attacker_; }
  /// Whether the rules let the attacker win by a repetition, or by a limit.
  [[nodiscard]] bool history_wins() const { return history_wins_; }

 private:
  Found judge_ending();
  Found attack(int plies, Breadth breadth);
  std::optional<Branch> try_moves(const MoveList& moves, int plies, Breadth breadth);
  /// `answer(reply)` is called with the reply played.
  template <typename Answer>
  Found defend(int plies, const Answer& answer);
  Found follow(StepId plan, int plies);

  Move& killer() { return killers_[depth_]; }

  Game game_;
  Side attacker_;
  Plans& plans_;
  Failures& failures_;
  Meter meter_;
  Delegate delegate_;
  bool history_wins_;
  bool after_pass_ = false;
  int depth_ = 0;
  std::int64_t histories_met_ = 0;
  std::int64_t imitation_ends_at_ = 0;
  /// For each depth, the move that last did its side's job there.
  std::array<Move, kMaxProofPlies + 1> killers_{};
  /// By a reply's squares, how often it has held.
  std::array<std::array<std::int64_t, kSquareCount>, kSquareCount> holds_{};
};

}  // namespace tablut
