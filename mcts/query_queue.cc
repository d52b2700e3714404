#include "mcts/query_queue.h"

#include <algorithm>

namespace tablut {

void QueryQueue::add(Evaluator& evaluator, Query& query) {
  auto group = std::ranges::find(groups_, &evaluator, &Group::evaluator);
  if (group == groups_.end()) group = groups_.insert(group, {&evaluator, {}, {}});
  group->queries.push_back(&query);
}

void QueryQueue::submit() {
  // An evaluator that nobody asks may be gone.
  std::erase_if(groups_, [](const Group& group) { return group.queries.empty(); });
  for (Group& group : groups_) {
    // One that wants next to no batch has no device to wait for, and a future would slow it.
    if (group.evaluator->good_batch() <= 2) {
      group.evaluator->evaluate(group.queries);
    } else {
      group.answers = group.evaluator->submit(group.queries);
    }
  }
}

void QueryQueue::wait() {
  for (Group& group : groups_) {
    if (group.answers.valid()) group.answers.get();
    group.queries.clear();
  }
}

}  // namespace tablut
