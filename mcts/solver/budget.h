#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <limits>

namespace tablut {

/// Which limit ended a search.
enum class Limit : std::uint8_t { kNodes, kMemory, kCaller };

struct SolveLimits {
  static constexpr std::int64_t kNoLimit = std::numeric_limits<std::int64_t>::max();

  /// Moves played in the search.
  std::int64_t nodes = kNoLimit;
  /// For the solver's tables and trees.
  std::size_t bytes = std::size_t{1} << 30;
  /// Asked by each thread every few thousand nodes, and before each evaluation.
  std::function<bool()> keep_going = [] { return true; };
};

/// Counts what all the threads spend, and unwinds their searches by an exception at a limit. So no
/// search can take a question that was cut short for one that was answered.
class Budget {
 public:
  struct Spent : std::exception {
    explicit Spent(Limit reached) : limit(reached) {}
    Limit limit;
  };
  /// Only this search is over: its turn has ended, or another thread has the answer.
  struct GivenUp : std::exception {};

  explicit Budget(const SolveLimits& limits) : limits_(limits) {}

  /// Counts some nodes in advance, at least one, and returns how many.
  std::int64_t take_nodes();
  void return_nodes(std::int64_t unused) { nodes_ -= unused; }
  void count_evaluation();

  /// Never throws, so that no table is left half changed. The next nodes are refused instead.
  void claim(std::size_t bytes) { bytes_ += bytes; }
  void release(std::size_t bytes) { bytes_ -= bytes; }

  /// Runs `search`, but gives it up after about `nodes` more.
  void for_at_most(std::int64_t nodes, const std::function<void()>& search);
  /// While it is set, every search is given up.
  void call_off(bool called_off) { called_off_ = called_off; }

  [[nodiscard]] std::int64_t nodes() const { return nodes_; }
  [[nodiscard]] std::int64_t evaluations() const { return evaluations_; }
  /// A stand-in for time, in nodes, that is the same on every run.
  [[nodiscard]] std::int64_t work() const;
  [[nodiscard]] std::size_t bytes() const { return bytes_; }
  [[nodiscard]] std::size_t most_bytes() const { return limits_.bytes; }

 private:
  void look_at_limits() const;

  const SolveLimits& limits_;
  std::atomic<std::int64_t> nodes_ = 0;
  std::atomic<std::int64_t> evaluations_ = 0;
  std::atomic<std::size_t> bytes_ = 0;
  std::atomic<bool> called_off_ = false;
  std::int64_t give_up_at_ = SolveLimits::kNoLimit;
};

/// Memory that counts against a budget while it lives.
class Charge {
 public:
  Charge(Budget& budget, std::size_t bytes) : budget_(budget), bytes_(bytes) {
    budget.claim(bytes);
  }
  ~Charge() { budget_.release(bytes_); }
  Charge(const Charge&) = delete;
  Charge& operator=(const Charge&) = delete;

 private:
  Budget& budget_;
  std::size_t bytes_;
};

/// One thread's count of nodes, which it takes from the budget in thousands.
class Meter {
 public:
  explicit Meter(Budget& budget) : budget_(budget) {}

  void count_node() {
    if (nodes_ == taken_) taken_ += budget_.take_nodes();
    ++nodes_;
  }
  /// Makes the budget's count exact.
  void settle_up() {
    budget_.return_nodes(taken_ - nodes_);
    taken_ = nodes_;
  }
  [[nodiscard]] std::int64_t nodes() const { return nodes_; }

 private:
  Budget& budget_;
  std::int64_t nodes_ = 0;
  std::int64_t taken_ = 0;
};

}  // namespace tablut
