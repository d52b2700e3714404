// What is done to a tree between simulations: starting afresh, following the game, and pruning.
#include <algorithm>
#include <bit>
#include <cassert>
#include <cstring>
#include <memory>
#include <numeric>
#include <utility>

#include "mcts/tree.h"

namespace tablut {
namespace {

/// About what a node takes, with its moves and its edges.
constexpr std::size_t kUsualNodeBytes = 220;

std::size_t own_bytes(const Node& node) { return sizeof(Node) + node.untried.bytes_used(); }

bool owns(const Node& node, const Edge& edge) {
  return edge.child != nullptr && edge.child->parent == &node;
}

/// Pruning keeps the nodes with the greatest claim. A proof stays as long as its parent does.
std::uint32_t claim_of(const Edge& edge, std::uint32_t parents_claim) {
  return edge.decided() ? parents_claim : std::min<std::uint32_t>(parents_claim, edge.visits);
}

/// The least claim with which what lies below `top` fits in `bytes`.
std::uint32_t least_claim(const Node& top, std::size_t bytes) {
  std::array<std::size_t, 33> bytes_by_magnitude{};
  std::vector<std::pair<const Node*, std::uint32_t>> open{{&top, std::uint32_t{top.visits}}};
  while (!open.empty()) {
    const auto [node, claim] = open.back();
    open.pop_back();
    bytes_by_magnitude[std::bit_width(claim)] +=
        own_bytes(*node) + std::bit_ceil(node->opened) * sizeof(Edge);
    for (const Edge& edge : node->edges()) {
      if (owns(*node, edge)) open.emplace_back(edge.child, claim_of(edge, claim));
    }
  }
  std::size_t left = std::reduce(bytes_by_magnitude.begin(), bytes_by_magnitude.end());
  int magnitude = 0;
  for (; left > bytes && magnitude < 32; ++magnitude) left -= bytes_by_magnitude[magnitude];
  return magnitude == 0 ? 0 : std::uint32_t{1} << (magnitude - 1);
}

/// All but the untried moves' bytes, and the lock.
void copy_fields(const Node& from, Node& to) {
  static_cast<VisitStats&>(to) = from;
  to.edge_array = from.edge_array;
  to.key = from.key;
  to.untried = from.untried;
  to.first_score = from.first_score;
  to.arrived_by = from.arrived_by;
  to.arrived_quietly = from.arrived_quietly;
  to.favourite = {};
  to.place = from.place;
  to.opened = from.opened;
  to.mover = from.mover;
  to.fort = from.fort;
}

}  // namespace

void Tree::reset(const Game& game, Screening screening, std::vector<MoveGroup> groups) {
  assert(!game.over());
  game_ = game;
  screening_ =
      screening == Screening::kIfDecisive && screen(*game_) ? Screening::kAlways : screening;
  groups_ = std::move(groups);
  pages_.give_back(retire_pages());
  transpositions_.clear(shares_ ? 256 : 0);
  copy_fields({}, root_);
  root_.mover = game.mover();
}

void Tree::advance_to(const Game& game, std::size_t bytes) {
  Node* const top = const_cast<Node*>(find(game));
  if (top == nullptr || top->visits == 0 || (top == &root_ && !groups_.empty())) {
    reset(game);
    return;
  }
  if (top != &root_) {
    while (!top->untried.empty()) open_next_edge(*top, walkers_.front());
    game_ = game;
    groups_.clear();
    keep(*top, bytes);
  }
  prove_root_moves(screen);
}

void Tree::prune_to(std::size_t bytes) { keep(root_, bytes); }

bool Tree::is_crowded() const {
  return shares_ && !transpositions_.has_room_for(pages_.bytes_in_use() / kUsualNodeBytes);
}

void Tree::make_room() {
  while (is_crowded()) transpositions_.grow();
}

const Node* Tree::find(const Game& game) const {
  if (!game_ || !game.continues(*game_)) return nullptr;
  const Node* node = &root_;
  for (int ply = game_->plies(); ply < game.plies(); ++ply) {
    const auto edge = std::ranges::find(node->edges(), game.move_at(ply), &Edge::move);
    if (edge == node->edges().end() || !owns(*node, *edge)) return nullptr;
    node = edge->child;
  }
  return node;
}

std::vector<std::byte*> Tree::retire_pages() {
  for (Walker& walker : walkers_) {
    walker.cursor = {};
    walker.spare_edges = {};
    if (walker.game) walker.game = game_;
  }
  return pages_.retire();
}

void Tree::keep(Node& top, std::size_t bytes) {
  const std::size_t used = pages_.bytes_in_use();
  const std::uint32_t least = used > bytes ? least_claim(top, bytes) : 0;
  const std::vector<std::byte*> old_pages = retire_pages();
  transpositions_.clear(std::min<std::size_t>(top.visits, std::min(used, bytes) / kUsualNodeBytes));
  Walker& walker = walkers_.front();

  struct Copy {
    const Node* from;
    Node* to;
    std::uint32_t claim;
  };
  if (&top != &root_) copy_fields(top, root_);
  std::vector<Copy> open{{&top, &root_, top.visits}};
  std::vector<Edge*> borrowers;
  while (!open.empty()) {
    const auto [from, to, claim] = open.back();
    open.pop_back();
    if (to->opened == 0) continue;
    const std::span<const Edge> old_edges = to->edges();
    to->edge_array = take_edges(old_edges.size(), walker);
    std::ranges::copy(old_edges, to->edge_array);
    for (const Edge& edge : old_edges) __builtin_prefetch(edge.child);
    for (Edge& edge : std::span(to->edge_array, to->opened)) {
      if (!owns(*from, edge)) {
        if (edge.child != nullptr) borrowers.push_back(&edge);
        continue;
      }
      Node& child = *std::exchange(edge.child, nullptr);
      if (claim_of(edge, claim) < least) continue;
      Node& copy = *(edge.child = new (walker.cursor.take(pages_, own_bytes(child))) Node);
      copy_fields(child, copy);
      copy.parent = to;
      std::memcpy(copy.untried_bytes(), child.untried_bytes(), child.untried.bytes_used());
      if (copy.key != 0) transpositions_.add(copy);
      open.push_back({&child, &copy, claim_of(edge, claim)});
    }
  }
  for (Edge* const edge : borrowers) edge->child = transpositions_.find(edge->child->key);
  pages_.give_back(old_pages);
}

}  // namespace tablut
