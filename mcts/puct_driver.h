#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "mcts/move_time.h"
#include "mcts/prover.h"
#include "mcts/puct_search.h"
#include "mcts/scope.h"

namespace tablut {

/// What ended a search, or spared it.
enum class Stop : std::uint8_t { kVisits, kTime, kProof, kCancelled, kBook };

/// Takes a search from its start to its end: it minds the limits, gives a prover its share, and
/// keeps the tree for the next. Every match, engine and analysis searches through this.
///
/// Threads may call extend(), collect() and stopped() at once, as for PuctSearch. All else needs no
/// batch to be out.
class PuctDriver {
 public:
  explicit PuctDriver(std::unique_ptr<Prover> prover = nullptr) : prover_(std::move(prover)) {}

  /// The game must not be over. `scope` decides the options that concern the root's moves.
  void start(const Game& game, PuctOptions options, const Scope& scope,
             std::optional<MoveTime> time);
  /// From now, if it would not end sooner anyway.
  void finish_within(MoveTime time);
  void cancel() { stop_ = stop_.value_or(Stop::kCancelled); }

  /// Gives the prover a turn if one is due, or else runs a batch. Returns whether leaves are
  /// queued.
  bool extend(QueryQueue& queue, Evaluator& evaluator, std::size_t walker = 0);
  void collect(std::size_t walker = 0);
  /// Nothing while it goes on, as it does at least until the root has been evaluated.
  [[nodiscard]] std::optional<Stop> stopped() const;

  [[nodiscard]] const PuctSearch& search() const { return search_; }

  /// What the prover knows of one of the root's edges, if its proof is the edge's.
  struct Finding {
    bool exact = false;
    std::vector<Move> line;  ///< Empty if the tree has it.
  };
  [[nodiscard]] Finding finding_on(const Edge& edge) const;

 private:
  using Clock = std::chrono::steady_clock;

  void give_prover_a_turn();
  void take_findings();
  /// The root's edge that stands for `move`, which may be its mirror image.
  [[nodiscard]] Move leader_of(Move move) const;

  // These need the mutex.
  void review_progress();
  [[nodiscard]] bool is_out_of_time() const;
  [[nodiscard]] bool is_testing_defences() const;
  [[nodiscard]] bool provers_turn_is_due() const;

  PuctSearch search_;
  std::unique_ptr<Prover> prover_;
  Clock::time_point deadline_;
  /// When the time by need began to run, and how long it is for an ordinary move.
  std::optional<std::pair<Clock::time_point, Clock::duration>> optimum_;

  mutable std::mutex mutex_;
  PuctSearch::Stock stock_;
  std::optional<Stop> stop_;
  /// The prover's standing. Work is counted in visits.
  struct Account {
    bool open = false;
    bool at_work = false;
    bool length_is_exact = false;
    std::uint32_t first_visits = 0;
    double credit = 0;
    double next_turn = 0;
    double spent_on_defences = 0;
  } account_;
};

}  // namespace tablut
