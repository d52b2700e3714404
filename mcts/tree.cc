#include "mcts/tree.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <numbers>
#include <numeric>
#include <ranges>
#include <utility>

#include "core/tactics.h"

namespace tablut {
namespace {

constexpr NodeId kRoot = 0;

Node new_node(Side mover, NodeId parent = kNoNode, Move arrived_by = {0, 0}) {
  Node node;
  node.mover = mover;
  node.parent = parent;
  node.arrived_by = arrived_by;
  return node;
}

void settle(Node& node, Proof proof) {
  node.proof = proof;
  node.chances = Chances::certain(proof.result);
}

/// Good to a few parts in a million, for `x` from -80 to 0. Unlike std::exp, it vectorises.
float quick_exp(float x) {
  constexpr int kBias = 127;
  const int exponent = static_cast<int>(x * std::numbers::log2e_v<float> + (kBias + 0.5F));
  const float rest = x - static_cast<float>(exponent - kBias) * std::numbers::ln2_v<float>;
  const float series =
      1 + rest * (1 + rest * (0.5F + rest * (1.0F / 6 + rest * (1.0F / 24 + rest * (1.0F / 120)))));
  return series * std::bit_cast<float>(exponent << 23);
}

void softmax(std::span<const float> logits, float* priors) {
  // No prior may round to zero: its logarithm is taken, and the others may all turn out to lose.
  constexpr float kLowestLogit = -30;
  const std::size_t count = logits.size();
  float top = logits[0];
#pragma omp simd reduction(max : top)
  for (std::size_t i = 0; i < count; ++i) top = logits[i] > top ? logits[i] : top;
  float total = 0;
#pragma omp simd reduction(+ : total)
  for (std::size_t i = 0; i < count; ++i) {
    const float logit = logits[i] - top;
    priors[i] = quick_exp(logit > kLowestLogit ? logit : kLowestLogit);
    total += priors[i];
  }
  for (std::size_t i = 0; i < count; ++i) priors[i] *= 1 / total;
}

}  // namespace

void Tree::reset(const Game& game, Screening screening, std::vector<MoveGroup> groups) {
  assert(!game.over());
  game_ = game;
  screening_ =
      screening == Screening::kIfDecisive && screen(*game_) ? Screening::kAlways : screening;
  groups_ = std::move(groups);
  nodes_.assign(1, new_node(game.mover()));
  edges_.clear();
  transpositions_.clear();
}

void Tree::advance_to(const Game& game) {
  const std::optional<NodeId> top = find(game);
  if (!top || nodes_[*top].edge_count == 0 || (*top == kRoot && !groups_.empty())) {
    reset(game);
    return;
  }
  game_ = game;
  groups_.clear();
  if (*top != kRoot) keep_subtree(*top);
  prove_root_moves(screen);
}

bool Tree::has_root(const Game& game) const { return find(game) == kRoot; }

std::optional<NodeId> Tree::find(const Game& game) const {
  if (!game_ || &game.variant() != &game_->variant() || game.plies() < game_->plies()) return {};
  for (int ply = 0; ply <= game_->plies(); ++ply) {
    if (game.position_at(ply) != game_->position_at(ply)) return {};
  }
  NodeId id = kRoot;
  for (int ply = game_->plies(); ply < game.plies(); ++ply) {
    const std::span<const Edge> edges = opened_edges(nodes_[id]);
    const auto edge = std::ranges::find(edges, game.move_at(ply), &Edge::move);
    if (edge == edges.end()) return {};
    id = edge->child;
  }
  return id;
}

void Tree::prune_to(std::size_t bytes) {
  std::array<std::size_t, 33> bytes_by_magnitude{};
  for (const Node& node : nodes_) {
    bytes_by_magnitude[std::bit_width(node.visits)] +=
        node.edge_count * sizeof(Edge) +
        node.opened * (sizeof(Node) + (shares_ ? kBytesPerTransposition : 0));
  }
  std::size_t left = std::reduce(bytes_by_magnitude.begin(), bytes_by_magnitude.end());
  int magnitude = 0;
  while (left > bytes && magnitude < 31) left -= bytes_by_magnitude[++magnitude];
  keep_subtree(kRoot, std::uint32_t{1} << magnitude);
}

void Tree::reserve(std::size_t bytes) {
  nodes_.reserve(bytes / sizeof(Node));
  edges_.reserve(bytes / sizeof(Edge));
}

// It works in place, since a copy would halve the tree that fits in a given memory.
void Tree::keep_subtree(NodeId top, std::uint32_t least_visits) {
  std::vector<NodeId> new_ids(nodes_.size(), kNoNode);
  std::vector<NodeId> with_edges;
  new_ids[top] = kRoot;
  NodeId kept = 0;
  // A child is made after its parent, so it is marked before it is reached.
  for (NodeId id = top; id < nodes_.size(); ++id) {
    if (new_ids[id] == kNoNode) continue;
    new_ids[id] = kept;
    Node& node = nodes_[kept] = nodes_[id];
    if (kept != kRoot && node.visits < least_visits) node.edge_count = node.opened = 0;
    for (const Edge& edge : opened_edges(node)) new_ids[edge.child] = kRoot;
    if (node.edge_count > 0) with_edges.push_back(kept);
    ++kept;
  }
  nodes_.resize(kept);
  renumber_links(new_ids);

  std::ranges::sort(with_edges, {}, [&](NodeId id) { return nodes_[id].first_edge; });
  std::uint32_t end = 0;
  for (const NodeId id : with_edges) {
    Node& node = nodes_[id];
    const std::uint32_t first = std::exchange(node.first_edge, end);
    for (std::uint32_t i = 0; i < node.edge_count; ++i) {
      Edge& edge = edges_[end++] = edges_[first + i];
      if (i < node.opened) edge.child = new_ids[edge.child];
    }
  }
  edges_.resize(end);
  for (Node& node : nodes_) node.first_edge = std::min(node.first_edge, end);
}

void Tree::renumber_links(std::span<const NodeId> new_ids) {
  for (Node& node : nodes_) {
    if (node.parent != kNoNode) node.parent = new_ids[node.parent];
    if (node.original != kNoNode) node.original = new_ids[node.original];
  }
  for (auto& [place, id] : transpositions_) id = new_ids[id];
  std::erase_if(transpositions_, [](const auto& entry) { return entry.second == kNoNode; });
}

MoveList Tree::root_moves() {
  if (groups_.empty())
    return screening_ == Screening::kIfDecisive ? moves_that_mind_the_king(*game_)
                                                : game_->legal_moves();
  MoveList moves;
  for (const MoveGroup& group : groups_) {
    for (const Move move : group) moves.push_back(move);
  }
  return moves;
}

void Tree::merge_root_groups() {
  std::vector<Edge> merged;
  for (const MoveGroup& group : groups_) {
    Edge& edge = merged.emplace_back(Edge{group.front(), 0, 0});
    for (const Move move : group) edge.prior += std::ranges::find(edges_, move, &Edge::move)->prior;
  }
  edges_.assign(merged.begin(), merged.end());
  nodes_[kRoot].edge_count = static_cast<std::uint16_t>(merged.size());
  bring_best_edge_forward(root());
}

Tree::Descent Tree::descend(const Selector& select, Leaf& leaf) {
  walk_down(select, leaf.path);
  const NodeId id = leaf.path.back();
  const Node& node = nodes_[id];
  if (!node.proof) {
    if (node.in_flight > 0) return Descent::kCollided;
    const int root_ply = game_->plies();
    play_moves_to(id);
    examine(id, leaf.query);
    while (game_->plies() > root_ply) game_->undo();
  }
  if (node.proof || node.original != kNoNode) {
    back_up(leaf.path, source(node).chances);
    return Descent::kDone;
  }
  for (const NodeId above : leaf.path) ++nodes_[above].in_flight;
  return Descent::kNeedsAnswer;
}

void Tree::walk_down(const Selector& select, std::vector<NodeId>& path) {
  path.assign(1, kRoot);
  for (NodeId id = kRoot; nodes_[id].edge_count > 0 && (id == kRoot || !nodes_[id].proof);) {
    const std::size_t index = select(nodes_[id]);
    if (index == nodes_[id].opened) {
      open_next_edge(id);
      bring_best_edge_forward(nodes_[id]);
    }
    id = edges_[nodes_[id].first_edge + index].child;
    path.push_back(id);
    NodeId& original = nodes_[id].original;
    // The original's proof may not hold after this node's moves, so it must find its own.
    if (original != kNoNode && nodes_[original].proof) original = kNoNode;
    if (original != kNoNode) path.push_back(id = original);
  }
}

void Tree::play_moves_to(NodeId id) {
  if (id == kRoot) return;
  play_moves_to(nodes_[id].parent);
  game_->play(nodes_[id].arrived_by);
}

void Tree::examine(NodeId id, Query& query) {
  if (id == kRoot) {
    query.ask(*game_, root_moves());
  } else if (const auto proof = prove_leaf(*game_, query.moves)) {
    settle(nodes_[id], *proof);
  } else if (!link_transposition(id)) {
    query.ask(*game_, query.moves);
  }
}

bool Tree::link_transposition(NodeId id) {
  if (!shares_ || game_->repeated()) return false;
  const Place place(PositionKey::of(game_->position()), game_->plies());
  NodeId& first = transpositions_.try_emplace(place, id).first->second;
  if (nodes_[first].proof) first = id;
  if (first == id || nodes_[first].visits == 0) return false;
  nodes_[id].original = first;
  return true;
}

void Tree::complete(const Leaf& leaf) {
  for (const NodeId above : leaf.path) --nodes_[above].in_flight;
  expand(leaf.path.back(), leaf.query);
  back_up(leaf.path, leaf.query.chances);
  if (leaf.path.back() != kRoot) return;
  if (!groups_.empty()) merge_root_groups();
  if (screening_ == Screening::kAlways) prove_root_moves(screen);
  while (next_edge(root()) != nullptr) open_next_edge(kRoot);
}

void Tree::expand(NodeId id, const Query& query) {
  Node& node = nodes_[id];
  node.first_score = query.chances.score(node.mover);
  node.first_edge = static_cast<std::uint32_t>(edges_.size());
  node.edge_count = static_cast<std::uint16_t>(query.moves.size());

  std::array<float, kMaxMoves> priors;
  softmax(std::span(query.logits).first(node.edge_count), priors.data());
  edges_.resize(edges_.size() + node.edge_count);
  const std::span<Edge> edges = std::span(edges_).last(node.edge_count);
  for (std::size_t i = 0; i < edges.size(); ++i) edges[i] = {query.moves[i], priors[i], 0};
  bring_best_edge_forward(node);
}

void Tree::open_next_edge(NodeId id) {
  Node& node = nodes_[id];
  Edge& edge = edges_[node.first_edge + node.opened++];
  edge.child = static_cast<NodeId>(nodes_.size());
  nodes_.push_back(new_node(opponent(node.mover), id, edge.move));
}

void Tree::bring_best_edge_forward(const Node& node) {
  const auto rest =
      std::span(edges_).subspan(node.first_edge, node.edge_count).subspan(node.opened);
  if (rest.empty()) return;
  // Positive floats order as their bits do, and one maximum of whole numbers needs no branches.
  std::uint64_t best = 0;
  for (std::uint32_t i = 0; i < rest.size(); ++i)
    best = std::max(best, std::uint64_t{std::bit_cast<std::uint32_t>(rest[i].prior)} << 32 | ~i);
  std::swap(rest.front(), rest[~static_cast<std::uint32_t>(best)]);
}

void Tree::prove_root_moves(const std::function<std::optional<Proof>(Game&)>& prove) {
  while (next_edge(root()) != nullptr) open_next_edge(kRoot);
  for (const Edge& edge : opened_edges(root())) {
    game_->play(edge.move);
    if (const auto proof = prove(*game_)) settle(nodes_[edge.child], *proof);
    game_->undo();
  }
  try_to_prove(nodes_[kRoot]);
}

void Tree::try_to_prove(Node& node) const {
  bool all_proven = next_edge(node) == nullptr;
  std::optional<Proof> best;
  for (const Edge& edge : opened_edges(node)) {
    const std::optional<Proof> proof = child(edge).proof;
    if (!proof) {
      all_proven = false;
    } else if (!best || preference(proof, node.mover) > preference(best, node.mover)) {
      best = proof;
    }
  }
  if (!best || (!all_proven && best->result != win_for(node.mover))) return;
  // The moves that prove_leaf left out lose too, but only to the reply.
  if (preference(best, node.mover) < 0) best->plies = std::max<std::uint16_t>(best->plies, 1);
  settle(node, best->one_ply_earlier());
}

void Tree::prove_above(NodeId id) {
  for (; id != kRoot && nodes_[id].proof; id = nodes_[id].parent)
    try_to_prove(nodes_[nodes_[id].parent]);
}

void Tree::back_up(std::span<const NodeId> path, Chances chances) {
  bool child_proven = false;
  for (const NodeId id : path | std::views::reverse) {
    Node& node = nodes_[id];
    ++node.visits;
    if (child_proven) try_to_prove(node);
    child_proven = node.proof.has_value();
    if (child_proven) {
      chances = node.chances;
    } else if (node.original != kNoNode) {
      node.chances = source(node).chances;
      prove_above(node.original);
    } else {
      // A smaller step would be lost to a float's rounding, so very old visits fade instead.
      constexpr std::uint32_t kLongestMean = 1 << 16;
      const auto count = static_cast<float>(std::min(node.visits, kLongestMean));
      node.chances = node.chances.blended(chances, 1 / count);
    }
  }
}

}  // namespace tablut
