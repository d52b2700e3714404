#include "tools/solver/budget.h"

#include <algorithm>

namespace tablut {
namespace {

struct GivenUp : std::exception {};

constexpr std::int64_t kNodesBetweenLooks = 2048;
constexpr std::int64_t kNodesPerEvaluation = 1000;

}  // namespace

void Budget::count_evaluation() {
  if (!limits_.keep_going()) throw Spent(Limit::kCaller);
  ++evaluations_;
}

void Budget::claim(std::size_t bytes) {
  if (bytes_ + bytes > limits_.bytes) throw Spent(Limit::kMemory);
  bytes_ += bytes;
}

void Budget::for_at_most(std::int64_t nodes, const std::function<void()>& search) {
  struct Restore {
    std::int64_t& give_up_at;
    ~Restore() { give_up_at = Limits::kNoLimit; }
  } const restore{give_up_at_};
  give_up_at_ = nodes_ + nodes;
  try {
    search();
  } catch (const GivenUp&) {
    return;
  }
}

std::int64_t Budget::work() const { return nodes_ + kNodesPerEvaluation * evaluations_; }

void Budget::look_at_limits() {
  if (nodes_ >= limits_.nodes) throw Spent(Limit::kNodes);
  if (!limits_.keep_going()) throw Spent(Limit::kCaller);
  if (nodes_ >= give_up_at_) throw GivenUp();
  next_look_ = std::min(nodes_ + kNodesBetweenLooks, limits_.nodes);
}

}  // namespace tablut
