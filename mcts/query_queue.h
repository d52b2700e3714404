#pragma once

#include <future>
#include <vector>

#include "mcts/evaluator.h"

namespace tablut {

/// Gathers the queries of many searches into one batch for each evaluator.
/// Use it in rounds: add, submit, wait. It belongs to one thread.
class QueryQueue {
 public:
  /// The query must stay where it is until wait() returns.
  void add(Evaluator& evaluator, Query& query);

  void submit();
  /// Returns when every submitted query has its answer, and empties the queue.
  void wait();

 private:
  struct Group {
    Evaluator* evaluator;
    std::vector<Query*> queries;
    std::future<void> answers;
  };

  std::vector<Group> groups_;
};

}  // namespace tablut
