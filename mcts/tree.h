#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

#include "core/game.h"
#include "core/position_key.h"
#include "mcts/chances.h"
#include "mcts/evaluator.h"
#include "mcts/proof.h"

namespace tablut {

using NodeId = std::uint32_t;
inline constexpr NodeId kNoNode = std::numeric_limits<NodeId>::max();

struct Edge {
  Move move;
  float prior;
  NodeId child;  ///< Only once the edge is opened.
};

struct Node {
  Chances chances;        ///< The mean of its visits, or certain once it is proven.
  float first_score = 0;  ///< The evaluator's own score, for the mover.
  std::uint32_t visits = 0;
  std::uint32_t first_edge = 0;
  std::uint16_t edge_count = 0;
  std::uint16_t opened = 0;     ///< This many edges, the first ones, have a child.
  std::uint16_t in_flight = 0;  ///< Leaves at or below it that wait for an answer.
  std::optional<Proof> proof;
  Side mover = Side::kWhite;
  Move arrived_by{0, 0};
  NodeId parent = kNoNode;
  /// A node with the same position, by other moves, whose edges and chances this one shares.
  NodeId original = kNoNode;

  [[nodiscard]] bool has_value() const { return visits > 0 || proof.has_value(); }
  /// Proven to be a win for one side, so that further visits would tell nothing.
  [[nodiscard]] bool decided() const { return proof && proof->result != Result::kDraw; }
};

/// With the allocator's share, and a bucket.
inline constexpr std::size_t kBytesPerTransposition = 72;
inline constexpr std::size_t kMostBytesPerVisit =
    sizeof(Node) + kMaxMoves * sizeof(Edge) + kBytesPerTransposition;

/// Moves at the root that are searched as one, by the first of them.
using MoveGroup = std::vector<Move>;

/// A simulation that waits for the evaluator.
struct Leaf {
  Query query;
  std::vector<NodeId> path;
};

/// The search tree that Gumbel and PUCT share: it walks, expands, backs up and proves, and they
/// only choose edges. It follows the whole game, so it sees repetitions.
///
/// Edges are opened in order of prior, so that choosing one costs time in the children tried, not
/// in the legal moves. The root alone has all its edges open.
///
/// Transpositions may share their work: a simulation that comes to the second of two nodes with one
/// position goes on below the first. Its leaf is judged after the moves that lead to it in the
/// tree, and only chances are shared, never proofs. So every proof holds for its own history.
class Tree {
 public:
  /// Gives the index of one of the node's opened edges, or `opened` for the best of the rest.
  using Selector = std::function<std::size_t(const Node&)>;

  enum class Descent : std::uint8_t {
    kNeedsAnswer,  ///< Have the leaf's query answered, then call complete().
    kDone,         ///< It met a proof or a new transposition, and is backed up.
    kCollided,     ///< It met a leaf that is waiting. Nothing has changed.
  };

  /// Whether screen() tries each of the root's moves, which costs as much as a dozen simulations.
  enum class Screening : std::uint8_t {
    kAlways,
    kIfDecisive,  ///< Only if it proves the root itself. Otherwise the root is as any other node.
    kNever,
  };

  /// Starts afresh on a game that is not over. With `groups`, the root has no other moves.
  void reset(const Game& game, Screening screening = Screening::kAlways,
             std::vector<MoveGroup> groups = {});
  /// The same, but keeps what is known if `game` continues the root's game. No leaf may be waiting.
  void advance_to(const Game& game);

  /// Forgets what lies below the least visited nodes, until `bytes` or only the root's children are
  /// left. Those nodes keep their visits, chances and proofs. No leaf may be waiting.
  void prune_to(std::size_t bytes);

  /// Whether the nodes that are made from now on share their work with their transpositions.
  void share_transpositions(bool shares) { shares_ = shares; }

  /// Sets aside address space, so that the tree need not be copied until it is larger than `bytes`.
  void reserve(std::size_t bytes);

  /// Runs one simulation. The first asks about the root itself.
  Descent descend(const Selector& select, Leaf& leaf);
  void complete(const Leaf& leaf);

  /// Gives each of the root's moves the proof, if any, that `prove` finds for the game after it.
  void prove_root_moves(const std::function<std::optional<Proof>(Game&)>& prove);

  [[nodiscard]] const Node& root() const { return nodes_.front(); }
  [[nodiscard]] const Node& child(const Edge& edge) const { return nodes_[edge.child]; }
  /// The node that has this one's edges.
  [[nodiscard]] const Node& source(const Node& node) const {
    return node.original == kNoNode ? node : nodes_[node.original];
  }
  void source(const Node&&) const = delete;
  [[nodiscard]] std::span<const Edge> opened_edges(const Node& node) const {
    return {edges_.data() + node.first_edge, node.opened};
  }
  /// The edge with the highest prior that has no child yet, or null.
  [[nodiscard]] const Edge* next_edge(const Node& node) const {
    return node.opened < node.edge_count ? &edges_[node.first_edge + node.opened] : nullptr;
  }

  /// Whether `game` is the root's, history and all.
  [[nodiscard]] bool has_root(const Game& game) const;
  /// The root's game.
  [[nodiscard]] const Game& game() const { return *game_; }
  [[nodiscard]] std::size_t bytes() const {
    return nodes_.size() * sizeof(Node) + edges_.size() * sizeof(Edge) +
           transpositions_.size() * kBytesPerTransposition;
  }

 private:
  /// A position and its ply, so that no node is taken for a transposition of one above it.
  using Place = std::pair<PositionKey, int>;
  struct PlaceHash {
    std::size_t operator()(const Place& place) const noexcept {
      return PositionKey::Hash()(place.first) + place.second;
    }
  };

  void walk_down(const Selector& select, std::vector<NodeId>& path);
  void play_moves_to(NodeId id);
  void examine(NodeId id, Query& query);
  [[nodiscard]] bool link_transposition(NodeId id);
  [[nodiscard]] MoveList root_moves();
  void merge_root_groups();
  void expand(NodeId id, const Query& query);
  void open_next_edge(NodeId id);
  void bring_best_edge_forward(const Node& node);

  void try_to_prove(Node& node) const;
  /// Passes a proof up the node's own line, which a visit through a transposition does not touch.
  void prove_above(NodeId id);
  void back_up(std::span<const NodeId> path, Chances chances);
  [[nodiscard]] std::optional<NodeId> find(const Game& game) const;
  void keep_subtree(NodeId top, std::uint32_t least_visits = 0);
  void renumber_links(std::span<const NodeId> new_ids);

  std::optional<Game> game_;
  Screening screening_ = Screening::kAlways;
  std::vector<MoveGroup> groups_;
  std::vector<Node> nodes_;
  std::vector<Edge> edges_;
  bool shares_ = false;
  std::unordered_map<Place, NodeId, PlaceHash> transpositions_;
};

}  // namespace tablut
