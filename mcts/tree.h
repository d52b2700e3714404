#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "core/game.h"
#include "mcts/evaluator.h"
#include "mcts/node.h"
#include "mcts/pages.h"
#include "mcts/transpositions.h"

namespace tablut {

/// Moves at the root that are searched as one, by the first of them.
using MoveGroup = std::vector<Move>;

/// A simulation that waits for the evaluator.
struct Leaf {
  struct Choice {
    Node* node;
    std::size_t edge;
  };

  Query query;
  std::vector<Choice> path;  ///< Empty if the query is about the root.
  std::optional<Fort> fort;
  std::uint64_t key = 0;
};

/// The search tree that Gumbel and PUCT share: it walks, expands, backs up and proves, and they
/// only choose edges. It follows the whole game, so it sees repetitions.
///
/// Edges are opened in order of prior, so that choosing one costs time in the moves tried, not in
/// the legal ones. The root alone has all its edges open.
///
/// Transpositions may share their work: a simulation that comes to a position that the tree has
/// goes on below that node. Its leaf is judged after the moves that lead to it through its own
/// parents, and only chances are shared, never proofs. So every proof holds for its own history.
///
/// Threads may descend, complete and prove at once, each as a walker of its own, and one node is
/// locked at a time. All else needs the tree to itself, and what changes it needs no leaf waiting.
class Tree {
 public:
  /// Gives the index of one of the node's edges, or their number for the best untried move.
  using Selector = std::function<std::size_t(const Node&)>;

  enum class Descent : std::uint8_t {
    kNeedsAnswer,  ///< Have the leaf's query answered, then call complete().
    kDone,         ///< It met a proof or a new transposition, and is backed up.
    kCollided,  ///< It met a leaf that is waiting, or had nothing to choose. Nothing has changed.
  };

  /// Whether screen() tries each of the root's moves, which costs as much as a dozen simulations.
  enum class Screening : std::uint8_t {
    kAlways,
    kIfDecisive,  ///< Only if it proves the root itself. Otherwise the root is as any other node.
    kNever,
  };

  /// More than any tree of so many visits takes.
  static constexpr std::size_t most_bytes(std::size_t visits) {
    return 8 * Pages::kBytes + 768 * visits;
  }

  Tree() = default;
  Tree(const Tree&) = delete;
  Tree& operator=(const Tree&) = delete;

  /// Starts afresh on a game that is not over. With `groups`, the root has no other moves.
  void reset(const Game& game, Screening screening = Screening::kAlways,
             std::vector<MoveGroup> groups = {});
  /// The same, but keeps what is known if `game` continues the root's game, pruned to `bytes`.
  void advance_to(const Game& game, std::size_t bytes);
  /// Forgets what lies below the least visited moves, until at most `bytes` are left. Those moves
  /// keep their visits, chances and proofs. For a moment, it takes that much more memory.
  void prune_to(std::size_t bytes);

  void set_walkers(std::size_t count) { walkers_.resize(count); }
  /// Whether the nodes that are made from now on share their work with their transpositions.
  void share_transpositions(bool shares) { shares_ = shares; }
  /// Whether make_room() is due, for transpositions to be found.
  [[nodiscard]] bool is_crowded() const;
  void make_room();

  /// Runs one simulation. The first asks about the root, and must be complete before another.
  Descent descend(const Selector& select, Leaf& leaf, std::size_t walker = 0);
  void complete(const Leaf& leaf, std::size_t walker = 0);

  /// Takes in a proof for the position after one of the root's edges.
  void prove_root_move(std::size_t edge, Proof proof) { prove({&root_, edge}, proof); }
  /// Gives each of the root's moves the proof, if any, that `find` finds for the game after it.
  void prove_root_moves(const std::function<std::optional<Proof>(Game&)>& find);

  /// It has no visits and no edges until its query is answered.
  [[nodiscard]] const Node& root() const { return root_; }
  /// Whether `game` is the root's, history and all.
  [[nodiscard]] bool has_root(const Game& game) const { return find(game) == &root_; }
  /// The root's game.
  [[nodiscard]] const Game& game() const { return *game_; }
  [[nodiscard]] std::size_t bytes() const {
    return pages_.bytes_in_use() + transpositions_.bytes();
  }

 private:
  /// What one thread walks with.
  struct alignas(64) Walker {
    /// At its last leaf, whose first moves the next one often shares.
    std::optional<Game> game;
    std::vector<const Node*> line;
    Pages::Cursor cursor;
    /// Arrays that nodes have outgrown, by the logarithm of their length. Each one's first child
    /// pointer holds the next.
    std::array<Edge*, 9> spare_edges{};
  };

  /// Adds to the path until it ends at an edge with no child or with a proof, and returns that.
  std::optional<Edge> walk_down(const Selector& select, std::vector<Leaf::Choice>& path,
                                Walker& walker);
  Game& play_to(const Node& node, Move move, Walker& walker) const;
  void ask_about_root(Leaf& leaf);
  /// What the tree knows of the leaf's position by other moves, which its edge then borrows.
  std::optional<VisitStats> borrow(const Leaf& leaf);

  void expand_root(const Leaf& leaf, Walker& walker);
  Edge* take_edges(std::size_t count, Walker& walker);
  void open_next_edge(Node& node, Walker& walker);

  /// Passes a proof up the node's own parents, which a path through a transposition leaves out.
  static void prove(Leaf::Choice choice, Proof proof);

  [[nodiscard]] const Node* find(const Game& game) const;
  [[nodiscard]] std::vector<std::byte*> retire_pages();
  /// Moves what lies below `top` to new pages, with `top` as the root.
  void keep(Node& top, std::size_t bytes);

  std::optional<Game> game_;
  Screening screening_ = Screening::kAlways;
  std::vector<MoveGroup> groups_;
  bool shares_ = false;
  std::vector<Walker> walkers_{1};
  Transpositions transpositions_;
  Pages pages_;
  alignas(64) Node root_;
};

}  // namespace tablut
