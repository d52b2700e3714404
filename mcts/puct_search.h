#pragma once

#include <cstddef>
#include <cstdint>
#include <mutex>
#include <optional>
#include <vector>

#include "mcts/puct_choice.h"
#include "mcts/puct_options.h"
#include "mcts/query_queue.h"
#include "mcts/tree.h"

namespace tablut {

/// AlphaZero's PUCT, with tree reuse and batched leaves. Each walker calls extend() and collect()
/// in turn, on a thread of its own if it likes. Every other change needs no batch to be out.
class PuctSearch {
 public:
  /// The root, as of the last batch.
  struct Stock {
    VisitStats root;
    /// More visits would tell nothing, because all that matters is proven.
    bool settled = false;
    /// How much time the choice of a move deserves, where 1 is usual.
    float need = 1;
  };

  explicit PuctSearch(const PuctOptions& options = {}) { set_options(options); }

  void set_options(const PuctOptions& options);
  /// Moves the root to a game that is not over, keeping what is known of it.
  void start(const Game& game);

  /// Runs the walker's next batch of simulations, if there is anything for it to do now. Returns
  /// whether it has queued any leaves.
  bool extend(QueryQueue& queue, Evaluator& evaluator, std::size_t walker = 0);
  /// Takes in the answers to them, if it has. The root has its moves from the first answer on.
  void collect(std::size_t walker = 0);

  // Any thread may call these three at any time.

  [[nodiscard]] Stock stock() const;
  /// The root's edges, best first.
  [[nodiscard]] std::vector<Edge> ranked_moves() const;
  /// Takes in a proof for the position after one of the root's moves.
  void prove(Move move, Proof proof);

  /// Those of any node, while no thread is walking.
  [[nodiscard]] std::vector<Edge> ranked_moves(const Node& node) const {
    return ranked_edges(node, tree_.root(), choosing_);
  }
  /// Whether VisitStats::plies_left means anything without a proof.
  [[nodiscard]] bool has_forecasts() const { return has_forecasts_; }
  [[nodiscard]] const PuctOptions& options() const { return options_; }
  [[nodiscard]] const Tree& tree() const { return tree_; }

 private:
  struct alignas(64) WalkersBatch {
    std::vector<Leaf> leaves;
    std::size_t waiting = 0;
    std::uint32_t promised = 0;  ///< The visits that it may make.
    std::uint32_t made = 0;
  };

  void temper(Query& query) const;
  [[nodiscard]] std::uint32_t promise_visits(std::size_t good_batch);

  // These need the mutex.
  void take_stock();
  [[nodiscard]] bool is_settled() const;
  [[nodiscard]] bool is_full() const;
  [[nodiscard]] bool short_win_is_worth_a_look() const;
  void tend();

  PuctOptions options_;
  /// The same, for the selector, but with no haste if the evaluator has no forecasts.
  PuctOptions choosing_;
  Tree tree_;
  std::vector<WalkersBatch> batches_;
  bool root_options_changed_ = false;
  bool has_forecasts_ = false;
  /// Who was within a few plies of a proven win in the last search, if this game goes on from it.
  std::optional<Side> near_winner_;

  mutable std::mutex mutex_;
  Stock stock_;
  std::uint32_t visits_ = 0;  ///< Those that were kept, and those of whole batches.
  std::uint32_t promised_ = 0;
  std::uint32_t next_look_ = 0;  ///< The visits at which all the root's moves are next looked over.
  /// Some work needs the tree to itself, so no batch may begin.
  bool needs_tending_ = false;
  bool looked_for_short_win_ = false;
};

}  // namespace tablut
