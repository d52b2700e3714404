#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/position_key.h"
#include "mcts/solver/budget.h"
#include "mcts/solver/certificate.h"
#include "mcts/solver/words.h"

namespace tablut {

/// A way to win. Its branches lead to other plans.
struct Plan : Step {
  int plies = 0;  ///< Of its longest line.
  /// Some line may owe its end to the moves before, so it holds only after those.
  bool by_history = false;

  bool operator==(const Plan&) const = default;
};

/// A plan that wins, or nothing.
using Found = std::optional<StepId>;

/// One side's plans, each kept once, and the positions that they are known to win.
///
/// A plan that is found by one path is used on others, where one of its lines might run into a
/// position of the path, and repeat it. But that position is then known to be won, and sooner than
/// by way of the path. So if every win goes through `settle`, no such line is left in a proof.
/// That is why nothing here is ever forgotten.
///
/// Threads may share it, except while it is written or read.
class Plans {
 public:
  explicit Plans(Budget& budget);
  ~Plans();
  Plans(const Plans&) = delete;
  Plans& operator=(const Plans&) = delete;

  /// For a game that is won already, or by one move.
  static StepId ending(int plies, bool by_history) { return 2 * plies + (by_history ? 1 : 0); }
  /// The winner plays `move`.
  StepId attack(Move move, StepId next);
  /// The loser is to move. `answers` may leave out replies that lose at once, if `partial`.
  /// `by_history` is whether the history forbids some reply.
  StepId defence(std::vector<Branch> answers, bool partial, bool by_history);

  /// Copies a plan from another table, but not the positions that it is known to win.
  StepId adopt(const Plans& other, StepId first);

  const Plan& operator[](StepId id) const;

  [[nodiscard]] Found find(const Position& position, int plies) const;
  /// Notes that `plan` wins `position`. Returns the plan to use, which may be a quicker one.
  StepId settle(const Position& position, StepId plan);

  /// The steps of a certificate that begins with `first`.
  [[nodiscard]] std::vector<Step> steps_from(StepId first) const;

  void write(WordWriter& out) const;
  /// Only into a table that is still as it was made.
  void read(WordReader& in);
  /// Reads the id of a plan that is here.
  StepId read_id(WordReader& in) const;
  static void write_branches(WordWriter& out, const std::vector<Branch>& branches);
  std::vector<Branch> read_branches(WordReader& in) const;

 private:
  struct Tables;

  StepId add(Plan plan);
  StepId remember(const PositionKey& key, StepId plan);

  Budget& budget_;
  std::unique_ptr<Tables> tables_;
};

}  // namespace tablut
