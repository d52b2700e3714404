#pragma once

#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "core/base/settings.h"
#include "mcts/player.h"
#include "mcts/scope.h"
#include "mcts/tree.h"

namespace tablut {

struct PuctOptions {
  /// The search ends when the root has this many visits, counting those it kept from earlier moves.
  std::uint32_t visits = 800;
  /// The most leaves in one batch. A young tree sends fewer, so as not to spread blindly.
  std::size_t batch = 16;
  /// Once a batch has taken Tree::bytes() past this, the tree is pruned to half of it.
  std::size_t max_tree_bytes = std::size_t{512} << 20;
  float exploration = 0.8F;
  /// How far below its parent's score an untried move starts, once all the prior has been tried.
  float first_play_reduction = 0.15F;
  /// Only the move is wanted, so the search ends once all others are proven worse.
  bool only_wants_a_move = false;
  /// A move at the root that gets no visits, though it may still be proven.
  std::optional<Move> left_out = std::nullopt;
  /// The root's visits are shared evenly among this many of its best moves.
  std::size_t lines = 1;
  /// If there are any, the root has only these moves.
  std::vector<MoveGroup> root_groups{};  // NOLINT(*-redundant-member-init): so it may be left out.
  /// False for the bare network: nothing is proven at the root, and its answers are not tempered.
  bool screens_root = true;
  /// After this many plies without a capture, the network's chances begin to give way to the result
  /// of a game that goes nowhere. So the search prefers progress, and sees through a fortress.
  int patience = 40;
  /// The network's logits are divided by this. Self-play leaves them too sure for a long search.
  float policy_temperature = 2;
  /// Whether two orders of moves that reach one position share the search below it.
  bool transpositions = true;
  /// What a draw is worth to the side that moves at the root, where a win is 1. Below a half, it
  /// takes risks to play on, and expects its opponent to be glad of a draw. The chances stay true.
  float draw_score = 0.5F;

  /// The constants of the search, for tuning.
  void declare(Settings& settings);

  bool operator==(const PuctOptions&) const = default;
};

/// The search for play and analysis: AlphaZero's PUCT, with tree reuse and batched leaves.
/// It is deterministic.
class PuctSearch {
 public:
  PuctSearch(Evaluator& evaluator, const PuctOptions& options);

  /// Moves the root to a game that is not over, keeping what is known of it.
  void start(const Game& game);
  /// No leaf may be waiting.
  void set_options(const PuctOptions& options);

  /// Takes in the answers to the oldest batch that waits, if any does. The root has its moves from
  /// the first answer on.
  void collect();
  /// Queues the next batch, which may be empty. Returns false if nothing is left to do: the visits
  /// are reached, or the result is proven and no quicker win can exist. One earlier batch may
  /// still be waiting, so that the network need not idle while leaves are chosen.
  bool extend(QueryQueue& queue);

  /// Whether more visits would tell nothing, because all that matters is proven.
  [[nodiscard]] bool settled() const;
  [[nodiscard]] const PuctOptions& options() const { return options_; }
  [[nodiscard]] const Tree& tree() const { return tree_; }

 private:
  void temper(Query& query) const;
  void look_for_short_win();
  [[nodiscard]] bool finished() const;
  [[nodiscard]] std::size_t select(const Node& node) const;
  /// `passed_over` has the indices of edges that may not be chosen.
  [[nodiscard]] std::size_t most_urgent(const Node& node,
                                        std::span<const std::size_t> passed_over) const;

  Evaluator& evaluator_;
  PuctOptions options_;
  Tree tree_;
  /// Two batches, used in turn.
  std::array<std::vector<Leaf>, 2> leaves_;
  std::array<std::size_t, 2> waiting_{};
  std::size_t extended_ = 0;
  std::size_t collected_ = 0;
  bool root_options_changed_ = false;
  bool looked_for_short_win_ = false;
};

/// A node's opened edges, best first: by proof, then by visits, then by score.
std::vector<Edge> ranked_edges(const Tree& tree, const Node& node);

/// What ended a search.
enum class Stop : std::uint8_t { kVisits, kTime, kProof, kCancelled };

/// Takes a search from its start to its end, batch by batch, and keeps the tree for the next. Every
/// match, engine and analysis searches through this.
class PuctDriver {
 public:
  explicit PuctDriver(Evaluator& evaluator) : search_(evaluator, {}) {}

  /// The game must not be over. `scope` decides the options that concern the root's moves.
  void start(const Game& game, PuctOptions options, const Scope& scope,
             std::optional<std::chrono::milliseconds> time);

  /// Takes in the answers that have come and queues the next batch, or says why there is none.
  /// With `overlaps`, the batch of the last call has not come yet. `keep_going` is asked between
  /// batches, once the root has been evaluated.
  std::optional<Stop> advance(QueryQueue& queue, bool overlaps = false,
                              const std::function<bool()>& keep_going = nullptr);

  [[nodiscard]] const PuctSearch& search() const { return search_; }

 private:
  [[nodiscard]] std::optional<Stop> reason_to_stop(const std::function<bool()>& keep_going) const;

  PuctSearch search_;
  std::optional<std::chrono::steady_clock::time_point> deadline_;
  int batches_out_ = 0;
  bool extended_last_ = false;
  std::optional<Stop> stop_;
};

/// Plays PUCT's best move, after its visits or `movetime`, whichever ends first. In a game's first
/// `sampled_plies` it draws by visits instead, among the moves that are not proven.
class PuctPlayer final : public Player {
 public:
  PuctPlayer(Evaluator& evaluator, PuctOptions options,
             std::optional<std::chrono::milliseconds> movetime = std::nullopt,
             int sampled_plies = 0)
      : evaluator_(evaluator),
        options_(std::move(options)),
        movetime_(movetime),
        sampled_plies_(sampled_plies) {
    options_.only_wants_a_move = true;
  }

  void new_game(std::uint64_t seed) override;
  std::optional<Decision> think(const Game& game, QueryQueue& queue) override;
  void set_movetime(std::chrono::milliseconds movetime) { movetime_ = movetime; }

 private:
  Move sample_move();

  Evaluator& evaluator_;
  PuctOptions options_;
  std::optional<std::chrono::milliseconds> movetime_;
  int sampled_plies_;
  Random random_;
  std::optional<PuctDriver> driver_;
  bool thinking_ = false;
};

}  // namespace tablut
