#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <limits>

namespace tablut {

/// Which limit ended a search.
enum class Limit : std::uint8_t { kNodes, kMemory, kCaller };

struct Limits {
  static constexpr std::int64_t kNoLimit = std::numeric_limits<std::int64_t>::max();

  /// Moves played in the search.
  std::int64_t nodes = kNoLimit;
  /// For the solver's tables and trees.
  std::size_t bytes = std::size_t{1} << 30;
  /// Asked every few thousand nodes, and before each evaluation.
  std::function<bool()> keep_going = [] { return true; };
};

/// Counts what a search spends, and unwinds it by an exception at a limit. So no search can take
/// a question that was cut short for one that was answered.
class Budget {
 public:
  struct Spent : std::exception {
    explicit Spent(Limit reached) : limit(reached) {}
    Limit limit;
  };

  explicit Budget(const Limits& limits) : limits_(limits) {}

  void count_node() {
    if (nodes_ >= next_look_) look_at_limits();
    ++nodes_;
  }
  void count_evaluation();

  void claim(std::size_t bytes);
  void release(std::size_t bytes) { bytes_ -= bytes; }

  /// Runs `search`, but gives it up after about `nodes` more.
  void for_at_most(std::int64_t nodes, const std::function<void()>& search);

  [[nodiscard]] std::int64_t nodes() const { return nodes_; }
  [[nodiscard]] std::int64_t evaluations() const { return evaluations_; }
  /// A stand-in for time, in nodes, that is the same on every run.
  [[nodiscard]] std::int64_t work() const;
  [[nodiscard]] std::size_t most_bytes() const { return limits_.bytes; }

 private:
  void look_at_limits();

  const Limits& limits_;
  std::int64_t nodes_ = 0;
  std::int64_t evaluations_ = 0;
  std::size_t bytes_ = 0;
  std::int64_t next_look_ = 0;
  std::int64_t give_up_at_ = Limits::kNoLimit;
};

}  // namespace tablut
