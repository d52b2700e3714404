#include "mcts/solver/budget.h"

#include <algorithm>

namespace tablut {
namespace {

constexpr std::int64_t kNodesBetweenLooks = 2048;
constexpr std::int64_t kNodesPerEvaluation = 30;

}  // namespace

std::int64_t Budget::take_nodes() {
  look_at_limits();
  std::int64_t before = nodes_;
  std::int64_t taken = 0;
  do {
    taken = std::min(kNodesBetweenLooks, limits_.nodes - before);
    if (taken <= 0) throw Spent(Limit::kNodes);
    if (before >= give_up_at_) throw GivenUp();
  } while (!nodes_.compare_exchange_weak(before, before + taken));
  return taken;
}

void Budget::count_evaluation() {
  look_at_limits();
  ++evaluations_;
}

void Budget::for_at_most(std::int64_t nodes, const std::function<void()>& search) {
  struct Restore {
    std::int64_t& give_up_at;
    ~Restore() { give_up_at = SolveLimits::kNoLimit; }
  } const restore{give_up_at_};
  give_up_at_ = nodes_ + nodes;
  try {
    search();
  } catch (const GivenUp&) {
    return;
  }
}

std::int64_t Budget::work() const { return nodes_ + kNodesPerEvaluation * evaluations_; }

void Budget::look_at_limits() const {
  if (bytes_ > limits_.bytes) throw Spent(Limit::kMemory);
  if (!limits_.keep_going()) throw Spent(Limit::kCaller);
  if (called_off_) throw GivenUp();
}

}  // namespace tablut
