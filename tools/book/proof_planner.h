#pragma once

#include <cstdint>

#include "mcts/solver/zones/guide.h"
#include "tools/book/planner.h"

namespace tablut {

/// Works toward a proof that White wins. Each of White's turns is given to the solver. If that
/// fails, the move that it liked best is played, and each reply becomes a job of its own. Another
/// move takes its place if it turns out to cost far more than was thought.
class ProofPlanner final : public Planner {
 public:
  /// Each job gets so many evaluations.
  ProofPlanner(Book& book, const Guide& guide, std::int64_t evaluations)
      : Planner(book), guide_(guide), evaluations_(evaluations) {}

  std::vector<BookJob> plan(Game game, std::size_t count, Busy& busy) override;

 private:
  struct Order {
    std::size_t count;
    Busy& busy;
    std::vector<BookJob> jobs;
  };

  void weigh(Entry& entry, Game& game, const std::vector<BookMove>& moves) override;
  void gather(Game& game, bool is_first_defence, Order& order);

  Guide guide_;
  std::int64_t evaluations_;
};

}  // namespace tablut
