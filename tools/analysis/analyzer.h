#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <vector>

#include "core/base/crew.h"
#include "mcts/caching_evaluator.h"
#include "mcts/scope.h"
#include "tools/analysis/kept_analysis.h"

namespace tablut {

struct AnalyzerOptions {
  static constexpr int kLeastMemoryMib = 16;
  static constexpr int kMostMemoryMib = 1 << 17;

  /// They take a search each, and those that are left over join the long ones.
  int threads = 1;
  /// The most that trees and cache take together, at any moment. A full tree is pruned.
  int memory_mib = 2048;
  /// So many searches of any length can run side by side, each with that share of the memory.
  int long_searches = 1;
  /// The search's constants. Each task sets its limits.
  PuctOptions search{};  // NOLINT(*-redundant-member-init): so it may be left out.
  /// If there is one, it answers wherever it knows as much as a search would find.
  std::shared_ptr<const KeptAnalysis> book = nullptr;
  FromShipped from_shipped = FromShipped::kAll;

  bool operator==(const AnalyzerOptions&) const = default;
};

/// A search ends at the first of these limits, or with a proof.
struct Effort {
  /// Counting those that a kept tree has already.
  std::uint32_t visits = 800;
  std::optional<std::chrono::milliseconds> time = std::nullopt;
  /// As MoveTime's, with `time` as the maximum.
  std::optional<std::chrono::milliseconds> optimum = std::nullopt;
  bool uses_book = true;

  [[nodiscard]] std::optional<MoveTime> move_time() const {
    return time ? std::optional(MoveTime{*time, optimum}) : std::nullopt;
  }
};

/// For limits as users give them, with 0 for none. With neither, it is `usual_visits`.
Effort effort_of(int visits, int movetime_ms, std::uint32_t usual_visits = Effort().visits);

/// Follows a search, on the thread that runs the analyzer. Either function may be empty.
struct SearchWatcher {
  /// Asked at each step; false cancels.
  std::function<bool()> keep_going = nullptr;
  /// Called with the first evaluation, and then after each `period` while the search goes on.
  std::function<void(const Analysis&)> report = nullptr;
  std::chrono::milliseconds period{200};
  /// How many moves the reports and the answer list.
  std::size_t most_moves = kMaxMoves;
};

struct SearchTask {
  Game game;
  Effort effort;
  SearchWatcher watcher;
  /// Called once, with nothing if the task was cancelled before it began. It may add tasks.
  std::function<void(const std::optional<Analysis>&)> done;
  /// A move that is not to be searched.
  std::optional<Move> left_out = std::nullopt;
  /// The book is passed over where it has a proof of more plies.
  std::optional<int> longest_book_proof = std::nullopt;
  /// Goes on with the tree of the last such task, if `game` is its game or continues it.
  /// It runs alone, with all the memory.
  bool keeps_tree = false;
  /// See PuctOptions.
  bool only_wants_a_move = false;
  Scope scope{};  // NOLINT(*-redundant-member-init): so it may be left out.
};

/// Runs searches side by side and batches their leaves, and remembers the network's answers between
/// them.
///
/// With no limit on time and no kept tree, a task's answer depends only on its game, its visits and
/// the options, if it is short or there is one thread. The analyzer belongs to one thread at a
/// time: others cancel through `keep_going`.
class Analyzer {
 public:
  /// A search of up to this many visits is short: it stays on one thread.
  static constexpr std::uint32_t kShortVisits = 4096;

  /// Every game must be of the evaluator's variant, which must outlive the analyzer. What a search
  /// finds is sharpened by `power`, unless its scope is bare.
  Analyzer(std::shared_ptr<Evaluator> evaluator, const AnalyzerOptions& options, float power = 1);
  ~Analyzer();
  Analyzer(const Analyzer&) = delete;
  Analyzer& operator=(const Analyzer&) = delete;

  /// Searches one position, keeping the tree from call to call. No task may be open.
  /// Even if it is cancelled at once, it gives the first evaluation.
  Analysis analyze(const Game& game, const Effort& effort, const SearchWatcher& watcher = {},
                   const Scope& scope = {});

  /// Throws InputError if its scope does not fit its game.
  void add(SearchTask task);
  /// Works for a moment, and returns whether tasks are still open.
  /// If the evaluator or a callback throws, every task is dropped.
  bool step();
  /// Steps until every task is done.
  void finish();
  [[nodiscard]] std::size_t open_tasks() const;
  /// So many run at once, if the memory allows. The rest wait, in order.
  [[nodiscard]] std::size_t tasks_at_once() const;
  /// Has every open task end within `time` from now, if it would not anyway.
  void finish_within(MoveTime time);

  /// Drops the kept tree.
  void forget() { kept_.reset(); }

 private:
  class Search;

  /// What one thread has to itself.
  struct alignas(64) Seat {
    Seat(Evaluator& evaluator, std::size_t slots) : cache(evaluator, slots) {}

    CachingEvaluator cache;
    QueryQueue queue;
  };

  [[nodiscard]] std::size_t room_for(const SearchTask& task) const;
  /// What the book knows of the task's position.
  [[nodiscard]] std::optional<Analysis> look_up(const SearchTask& task) const;
  void start_tasks();
  void drop_cancelled_tasks();
  void end_or_report();
  /// The searches that a thread works on in this step.
  [[nodiscard]] std::vector<Search*> share_of(std::size_t member);
  /// One batch of each. Returns whether any goes on.
  bool run_batches(const std::vector<Search*>& searches, std::size_t member);
  void run_alone();
  void run_on_all_threads();

  std::shared_ptr<Evaluator> evaluator_;
  std::deque<Seat> seats_;
  PuctOptions constants_;
  float power_;
  std::shared_ptr<const KeptAnalysis> book_;
  FromShipped from_shipped_;
  /// Room is in the units of Tree::bytes().
  std::size_t room_;
  std::size_t largest_share_;
  std::list<SearchTask> waiting_;
  std::list<Search> running_;
  std::unique_ptr<PuctDriver> kept_;
  Crew crew_;
};

}  // namespace tablut
