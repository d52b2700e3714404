// One simulation: down the tree, and back up.
#include "mcts/tree.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <mutex>
#include <ranges>
#include <utility>

#include "core/position_key.h"
#include "core/tactics.h"

namespace tablut {
namespace {

using Path = std::span<const Leaf::Choice>;

VisitStats answer_to(const Query& query) {
  return {.white = query.chances.white,
          .black = query.chances.black,
          .plies_left = query.plies_left.value_or(0)};
}

/// No chance is left of a result that the node's fort rules out.
void respect_fort(VisitStats& value, const Fort& fort) {
  const bool white_owns = fort.owner == Side::kWhite;
  (white_owns ? value.black : value.white) = 0;
  float& owners = white_owns ? value.white : value.black;
  if (fort.mutual) owners = 0;
  if (fort.at_worst != Result::kDraw) owners = 1;
}

/// Counts a visit that brought `value`, and makes that what the node passes on.
void add_visit(Node& node, VisitStats& value) {
  ++node.visits;
  if (node.proven != 0) {
    value = node;
    return;
  }
  if (node.fort) respect_fort(value, *node.fort);
  // A smaller step would be lost to a float's rounding, so very old visits fade instead.
  constexpr std::uint32_t kLongestMean = 1 << 16;
  const float weight = 1 / static_cast<float>(std::min<std::uint32_t>(node.visits, kLongestMean));
  node.white += weight * (value.white - node.white);
  node.black += weight * (value.black - node.black);
  node.plies_left += weight * (value.plies_left - node.plies_left);
}

/// `known` is all that is known of the position at the path's end, and `value` this visit's part.
void back_up(Path path, VisitStats known, VisitStats value) {
  for (const auto [node, index] : path | std::views::reverse) {
    const std::scoped_lock lock(node->lock);
    Edge& edge = node->edge_array[index];
    --edge.in_flight;
    ++edge.visits;
    if (edge.proven != 0) {
      value = edge;
    } else {
      edge.white = known.white;
      edge.black = known.black;
      edge.plies_left = known.plies_left;
    }
    value.plies_left += 1;
    add_visit(*node, value);
    known = *node;
  }
}

void withdraw(std::vector<Leaf::Choice>& path) {
  for (const auto [node, index] : path) {
    const std::scoped_lock lock(node->lock);
    --node->edge_array[index].in_flight;
  }
  path.clear();
}

void set_child(Leaf::Choice choice, Node* child) {
  const std::scoped_lock lock(choice.node->lock);
  choice.node->edge_array[choice.edge].child = child;
}

std::optional<Proof> proof_by_edges(const Node& node) {
  bool all_proven = node.untried.empty();
  std::optional<Proof> best;
  for (const Edge& edge : node.edges()) {
    if (edge.proven == 0) {
      all_proven = false;
    } else if (!best || preference(edge.proof(), node.mover) > preference(best, node.mover)) {
      best = edge.proof();
    }
  }
  if (!best || (!all_proven && best->result != win_for(node.mover))) return std::nullopt;
  // The moves that prove_leaf left out lose too, but only to the reply.
  if (preference(best, node.mover) < 0) best->plies = std::max<std::uint16_t>(best->plies, 1);
  return best->one_ply_earlier();
}

}  // namespace

Tree::Descent Tree::descend(const Selector& select, Leaf& leaf, std::size_t walker) {
  leaf.path.clear();
  if (root_.edge_array == nullptr) {
    ask_about_root(leaf);
    return Descent::kNeedsAnswer;
  }
  std::optional<VisitStats> known;
  const std::optional<Edge> last = walk_down(select, leaf.path, walkers_[walker]);
  if (!last) {
    withdraw(leaf.path);
    return Descent::kCollided;
  }
  if (last->proven != 0) {
    known = *last;
  } else {
    Game& game = play_to(*leaf.path.back().node, last->move, walkers_[walker]);
    // With the ply, no node is taken for a transposition of one above it.
    leaf.key = shares_ && !game.repeated() ? mix(hash_of(game.position()), game.plies()) : 0;
    if (leaf.key != 0) transpositions_.prefetch(leaf.key);
    if (const std::optional<Proof> proof = prove_leaf(game, leaf.query.moves)) {
      prove(leaf.path.back(), *proof);
      known.emplace().settle(*proof);
    } else if (known = borrow(leaf); !known) {
      leaf.query.ask(game);
      leaf.fort = find_fort(game.variant(), game.position());
      return Descent::kNeedsAnswer;
    }
  }
  back_up(leaf.path, *known, *known);
  return Descent::kDone;
}

std::optional<Edge> Tree::walk_down(const Selector& select, std::vector<Leaf::Choice>& path,
                                    Walker& walker) {
  for (Node* node = &root_;;) {
    std::unique_lock lock(node->lock);
    if (node->proven != 0 && node != &root_) {
      lock.unlock();
      // Its proof is on its way up, or else it is borrowed and may not hold after these moves.
      if (node->parent == path.back().node) return std::nullopt;
      set_child(path.back(), nullptr);
      withdraw(path);
      node = &root_;
      continue;
    }
    const std::size_t index = node->opened == 0 ? 0 : select(*node);
    if (index == node->opened) {
      if (node->untried.empty()) return std::nullopt;
      open_next_edge(*node, walker);
    }
    Edge& edge = node->edge_array[index];
    if (edge.child == nullptr && edge.in_flight > 0) return std::nullopt;
    ++edge.in_flight;
    path.push_back({node, index});
    if (edge.child == nullptr || edge.proven != 0) return edge;
    node = edge.child;
    __builtin_prefetch(node);
  }
}

Game& Tree::play_to(const Node& node, Move move, Walker& walker) const {
  std::vector<const Node*>& line = walker.line;
  line.clear();
  for (const Node* above = &node; above != &root_; above = above->parent) line.push_back(above);
  if (!walker.game) walker.game = game_;
  Game& game = *walker.game;
  int ply = game_->plies();
  for (; ply < game.plies() && !line.empty() && game.move_at(ply) == line.back()->arrived_by; ++ply)
    line.pop_back();
  while (game.plies() > ply) game.undo();
  for (const Node* const next : line | std::views::reverse) {
    if (next->arrived_quietly) {
      game.play_quietly(next->arrived_by);
    } else {
      game.play(next->arrived_by);
    }
  }
  game.play(move);
  return game;
}

void Tree::ask_about_root(Leaf& leaf) {
  MoveList& moves = leaf.query.moves = {};
  for (const MoveGroup& group : groups_) {
    for (const Move move : group) moves.push_back(move);
  }
  if (groups_.empty()) {
    moves = screening_ == Screening::kIfDecisive ? moves_that_mind_the_king(*game_)
                                                 : game_->legal_moves();
  }
  leaf.query.ask(*game_);
  leaf.fort = screening_ == Screening::kNever ? std::nullopt
                                              : find_fort(game_->variant(), game_->position());
}

std::optional<VisitStats> Tree::borrow(const Leaf& leaf) {
  Node* const original = leaf.key == 0 ? nullptr : transpositions_.find(leaf.key);
  if (original == nullptr) return std::nullopt;
  std::unique_lock lock(original->lock);
  const VisitStats known = *original;
  lock.unlock();
  if (known.proven != 0) return std::nullopt;
  set_child(leaf.path.back(), original);
  return known;
}

void Tree::complete(const Leaf& leaf, std::size_t walker) {
  if (leaf.path.empty()) {
    expand_root(leaf, walkers_[walker]);
    return;
  }
  const Query& query = leaf.query;
  UntriedMoves::Bytes bytes;
  const UntriedMoves untried(query.moves, query.logits.data(), bytes);
  Node& node =
      *new (walkers_[walker].cursor.take(pages_, sizeof(Node) + untried.bytes_used())) Node;
  std::memcpy(node.untried_bytes(), bytes.data(), untried.bytes_used());
  const auto [parent, place] = leaf.path.back();
  node.parent = parent;
  node.key = leaf.key;
  node.untried = untried;
  node.place = static_cast<std::uint8_t>(place);
  node.mover = query.position.mover;
  node.arrived_quietly = query.quiet_plies > 0;
  node.fort = leaf.fort;

  VisitStats value = answer_to(query);
  if (node.fort) respect_fort(value, *node.fort);
  node.first_score = value.chances().score(node.mover);
  std::unique_lock lock(parent->lock);
  Edge& edge = parent->edge_array[place];
  node.arrived_by = edge.move;
  // A move whose child was pruned goes on from what it knew.
  if (edge.proven == 0) static_cast<VisitStats&>(node) = edge;
  add_visit(node, value);
  const VisitStats known = node;
  edge.child = &node;
  lock.unlock();
  if (leaf.key != 0) transpositions_.add(node);
  back_up(leaf.path, known, value);
}

void Tree::expand_root(const Leaf& leaf, Walker& walker) {
  const Query& query = leaf.query;
  const std::span logits = std::span(query.logits).first(query.moves.size());
  const float top = std::ranges::max(logits);
  root_.opened = static_cast<std::uint8_t>(groups_.empty() ? logits.size() : groups_.size());
  root_.edge_array = take_edges(root_.opened, walker);
  const std::span edges(root_.edge_array, root_.opened);
  float total = 0;
  for (std::size_t i = 0, next = 0; i < edges.size(); ++i) {
    edges[i] = {};
    edges[i].move = query.moves[next];
    for (const std::size_t end = next + (groups_.empty() ? 1 : groups_[i].size()); next < end;) {
      // No prior may round to zero: its logarithm is taken, and the others may all lose.
      constexpr float kLowestLogit = -30;
      edges[i].prior += std::exp(std::max(logits[next++] - top, kLowestLogit));
    }
    total += edges[i].prior;
  }
  for (Edge& edge : edges) edge.prior /= total;

  root_.fort = leaf.fort;
  VisitStats value = answer_to(query);
  add_visit(root_, value);
  root_.first_score = value.chances().score(root_.mover);
  if (screening_ == Screening::kAlways) prove_root_moves(screen);
}

Edge* Tree::take_edges(std::size_t count, Walker& walker) {
  const std::size_t room = std::bit_ceil(count);
  Edge*& spare = walker.spare_edges[std::countr_zero(room)];
  if (spare != nullptr) return std::exchange(spare, reinterpret_cast<Edge*>(spare->child));
  return static_cast<Edge*>(walker.cursor.take(pages_, room * sizeof(Edge)));
}

void Tree::open_next_edge(Node& node, Walker& walker) {
  const std::size_t count = node.opened;
  if (count == 0 || std::has_single_bit(count)) {
    Edge* const old = std::exchange(node.edge_array, take_edges(count + 1, walker));
    if (count > 0) {
      std::copy_n(old, count, node.edge_array);
      Edge*& spare = walker.spare_edges[std::countr_zero(count)];
      old->child = reinterpret_cast<Node*>(std::exchange(spare, old));
    }
  }
  const auto [move, prior] = node.untried.take_best(node.untried_bytes());
  node.edge_array[node.opened++] = {{}, prior, move};
}

void Tree::prove_root_moves(const std::function<std::optional<Proof>(Game&)>& find) {
  for (std::size_t edge = 0; edge < root_.opened; ++edge) {
    game_->play(root_.edge_array[edge].move);
    const std::optional<Proof> proof = find(*game_);
    game_->undo();
    if (proof) prove_root_move(edge, *proof);
  }
}

void Tree::prove(Leaf::Choice choice, Proof proof) {
  for (auto [node, index] = choice; node != nullptr; index = node->place, node = node->parent) {
    const std::scoped_lock lock(node->lock);
    Edge& edge = node->edge_array[index];
    if (edge.proven != 0 && edge.proof()->plies <= proof.plies) return;
    edge.settle(proof);
    if (proof.result != win_for(node->mover) &&
        !std::ranges::all_of(node->edges(), [](const Edge& one) { return one.proven != 0; })) {
      return;
    }
    const std::optional<Proof> own = proof_by_edges(*node);
    if (!own) return;
    node->settle(proof = *own);
  }
}

}  // namespace tablut
