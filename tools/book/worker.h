#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>

#include "tools/analysis/analyzer.h"
#include "tools/book/job.h"

namespace tablut {

/// What a book's workers share.
struct BookTools {
  std::shared_ptr<Evaluator> evaluator;
  Evaluator* guide = nullptr;  ///< As for SolveOptions.
  int threads = 1;
  int memory_mib = 2048;  ///< Of all the threads together.
  /// Any thread may ask.
  std::function<bool()> keep_going = [] { return true; };
};

/// One thread's work for a book. No proof leaves it until the checker has verified it.
class BookWorker {
 public:
  explicit BookWorker(BookTools tools);
  ~BookWorker();
  BookWorker(const BookWorker&) = delete;
  BookWorker& operator=(const BookWorker&) = delete;

  /// Nothing if it was stopped.
  std::optional<Entry> work(const BookJob& job);

  /// What is worth keeping of an analysis.
  Entry entry_of(const Game& game, const Analysis& found);

  /// Finds a proof that `winner` wins, however long that takes, and gives its plies. Nothing if it
  /// is stopped, runs out of memory, or finds the opposite.
  std::optional<int> prove_again(const Game& game, Side winner);

 private:
  struct Zones;

  std::optional<Entry> analyse(const Game& game, std::uint32_t visits);
  /// With no `guide`, the ordinary network leads. With `after_history`, the proof must hold after
  /// the game's earlier moves too.
  std::optional<Entry> prove_by_zones(const Game& game, Evaluator* guide, std::int64_t evaluations,
                                      bool after_history);
  /// As `prove_again` for White, at Black's turn.
  std::optional<int> refute_each_reply(Game game);
  /// By all the solver's searches.
  Entry prove(const Game& game, std::int64_t nodes);

  BookTools tools_;
  SolveLimits limits_;
  std::optional<Analyzer> analyzer_;
  /// They serve from job to job, until the memory is full.
  std::unique_ptr<Zones> zones_;
};

}  // namespace tablut
