#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/game.h"
#include "tools/solver/budget.h"
#include "tools/solver/failures.h"
#include "tools/solver/plans.h"

namespace tablut {

/// Searches for one side's wins that need no network. Each starts from the game as it stands,
/// whoever is to move and even if it is over, and leaves it so. `plies` must not pass the rules'
/// ply limit, nor reach more than kMaxProofPlies past where the game stood at first.
class DepthFirst {
 public:
  DepthFirst(Game& game, Side attacker, Plans& plans, Budget& budget);

  /// A win within `plies`. At full breadth, nothing means that there is none.
  Found win(int plies, Breadth breadth);

  /// A win within `plies` by a short run of threats.
  Found quick_win(int plies);

  /// A win within `plies` by the moves of a plan that won elsewhere, helped out by threats.
  /// Most replies to a quiet move change nothing, and this answers them without a search.
  Found imitate(StepId plan, int plies);

  /// The plan for the defender's turn, given one for each reply that minds the king.
  StepId conclude(std::vector<Branch> answers);

  /// Asks `question` of the game as it stands after `move`.
  template <typename Question>
  auto after(Move move, const Question& question) {
    struct Undo {
      Game& game;
      ~Undo() { game.undo(); }
    };
    budget_.count_node();
    game_.play(move);
    const Undo undo{game_};
    return question();
  }

  [[nodiscard]] Side attacker() const { return attacker_; }
  /// Whether the rules let the attacker win by a repetition.
  [[nodiscard]] bool repetition_wins() const { return repetition_wins_; }

 private:
  Found judge_ending();
  Found attack(int plies, Breadth breadth);
  Found try_moves(const MoveList& moves, int plies, Breadth breadth);
  /// `answer(reply)` is called with the reply played.
  template <typename Answer>
  Found defend(int plies, const Answer& answer);

  Move& killer() { return killers_[game_.plies() - first_ply_]; }

  Game& game_;
  Side attacker_;
  Plans& plans_;
  Budget& budget_;
  Failures failures_;
  bool repetition_wins_;
  int first_ply_;
  std::int64_t repetitions_met_ = 0;
  /// For each ply, the move that last did its side's job there.
  std::array<Move, kMaxProofPlies + 1> killers_{};
  /// By a reply's squares, how often it has held.
  std::array<std::array<std::int64_t, kSquareCount>, kSquareCount> holds_{};
};

}  // namespace tablut
