#include "mcts/puct.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <functional>
#include <limits>
#include <tuple>
#include <utility>

#include "core/base/number.h"
#include "core/limits.h"

namespace tablut {
namespace {

/// Trying everything at the root for a short win takes about as long as this many visits.
constexpr std::uint32_t kVisitsWorthExhausting = 256;

/// The most urgent edge so far.
struct Best {
  static constexpr float kNone = -std::numeric_limits<float>::infinity();

  std::size_t index;
  float urgency;

  void offer(std::size_t edge, float its_urgency) {
    if (its_urgency > urgency) *this = {edge, its_urgency};
  }
};

std::ptrdiff_t undecided_moves(const Tree& tree, std::optional<Move> left_out) {
  return std::ranges::count_if(tree.opened_edges(tree.root()), [&](const Edge& edge) {
    return !tree.child(edge).decided() && edge.move != left_out;
  });
}

/// The root's moves that are proven to win.
std::size_t winning_moves(const Tree& tree) {
  return std::ranges::count_if(tree.opened_edges(tree.root()), [&](const Edge& edge) {
    return preference(tree.child(edge).proof, tree.root().mover) > 0;
  });
}

/// A game in which nothing more is captured ends by repetition.
Chances faded(const Query& query, const Rules& rules, int patience) {
  if (query.quiet_plies <= patience) return query.chances;
  Result in_the_end = Result::kDraw;
  if (rules.repetition == Rules::Repetition::kWhiteLoses) in_the_end = Result::kBlack;
  if (rules.repetition == Rules::Repetition::kBlackLoses) in_the_end = Result::kWhite;
  constexpr float kHalfLife = 60;
  const float trust = std::exp2(static_cast<float>(patience - query.quiet_plies) / kHalfLife);
  return query.chances.blended(Chances::certain(in_the_end), 1 - trust);
}

void declare_float(Settings& settings, std::string_view key, float& field, std::string_view help,
                   double least = 0.01, double most = 100) {
  settings.text(
      key, [&field] { return fmt::to_string(field); },
      [&field, least, most](std::string_view word) {
        field = static_cast<float>(parse_number(word, least, most));
      },
      help);
}

}  // namespace

void PuctOptions::declare(Settings& settings) {
  declare_float(settings, "exploration", exploration, "The weight of the prior against the score.");
  declare_float(settings, "first_play_reduction", first_play_reduction,
                "How far below its parent's score an untried move starts.");
  declare_float(settings, "policy_temperature", policy_temperature,
                "What the logits are divided by.");
  settings.number("patience", patience, {0, kMaxGamePlies},
                  "Plies without a capture after which the chances fade.");
  settings.flag("transpositions", transpositions, "Whether they share their work.");
  declare_float(settings, "draw_score", draw_score, "What a draw is worth, if a win is 1.", 0, 1);
}

PuctSearch::PuctSearch(Evaluator& evaluator, const PuctOptions& options) : evaluator_(evaluator) {
  set_options(options);
}

void PuctSearch::start(const Game& game) {
  const bool same_root = tree_.has_root(game);
  if (!same_root || root_options_changed_) {
    // What was gathered at the root under other options is of no use, but what lies below it is.
    if (same_root || !options_.root_groups.empty() || !options_.screens_root) {
      tree_.reset(game, options_.screens_root ? Tree::Screening::kAlways : Tree::Screening::kNever,
                  options_.root_groups);
    } else {
      tree_.advance_to(game);
    }
  }
  root_options_changed_ = false;
  looked_for_short_win_ = false;
  collected_ = extended_;
}

void PuctSearch::set_options(const PuctOptions& options) {
  root_options_changed_ |= options.root_groups != options_.root_groups ||
                           options.lines != options_.lines ||
                           options.screens_root != options_.screens_root;
  options_ = options;
  tree_.share_transpositions(options.transpositions);
  for (std::vector<Leaf>& leaves : leaves_) leaves.resize(options.batch);
}

void PuctSearch::look_for_short_win() {
  const Node& root = tree_.root();
  const bool worthwhile =
      root.proof ? preference(root.proof, root.mover) > 0 && root.proof->plies > kExhaustivePlies
                 : root.visits >= kVisitsWorthExhausting;
  if (!worthwhile || std::exchange(looked_for_short_win_, true)) return;
  tree_.prove_root_moves(
      [winner = root.mover](Game& game) { return prove_win(game, winner, kExhaustivePlies - 1); });
}

void PuctSearch::temper(Query& query) const {
  query.chances = faded(query, tree_.game().variant().rules(), options_.patience);
  const float scale = 1 / options_.policy_temperature;
  for (float& logit : std::span(query.logits).first(query.moves.size())) logit *= scale;
}

void PuctSearch::collect() {
  if (collected_ < extended_) {
    const std::size_t turn = collected_++ % 2;
    for (Leaf& leaf : std::span(leaves_[turn]).first(waiting_[turn])) {
      if (options_.screens_root) temper(leaf.query);
      tree_.complete(leaf);
    }
  }
  look_for_short_win();
}

bool PuctSearch::settled() const {
  const Node& root = tree_.root();
  if (root.visits == 0) return false;
  // Pruning would forget how a proof goes on.
  if (root.proof && tree_.bytes() >= options_.max_tree_bytes) return true;
  if (options_.only_wants_a_move && undecided_moves(tree_, options_.left_out) == 1) return true;
  if (options_.lines > 1) {
    return undecided_moves(tree_, options_.left_out) == 0 ||
           winning_moves(tree_) >= options_.lines ||
           (root.proof && root.proof->result == Result::kDraw);
  }
  // After a slow win is proven, the other moves may still hold a quicker one.
  if (root.proof &&
      (root.proof->result != win_for(root.mover) || root.proof->plies <= kExhaustivePlies + 2)) {
    return true;
  }
  return (root.proof || options_.left_out) && undecided_moves(tree_, options_.left_out) == 0;
}

bool PuctSearch::finished() const {
  const Node& root = tree_.root();
  return root.visits + root.in_flight >= options_.visits || settled();
}

bool PuctSearch::extend(QueryQueue& queue) {
  if (finished()) return false;
  assert(extended_ - collected_ < 2);
  const std::size_t turn = extended_++ % 2;
  std::size_t& waiting = waiting_[turn] = 0;
  if (tree_.bytes() >= options_.max_tree_bytes) {
    if (tree_.root().in_flight > 0) return true;
    tree_.prune_to(options_.max_tree_bytes / 2);
  }
  // Doubling would in the end hold the old tree beside the new. A short search takes no such room.
  if (tree_.bytes() >= options_.max_tree_bytes / 64)
    tree_.reserve(options_.max_tree_bytes + 2 * options_.batch * kMostBytesPerVisit);

  constexpr std::size_t kVisitsPerLeaf = 16;
  const std::size_t tries = std::min(options_.batch, 1 + tree_.root().visits / kVisitsPerLeaf);
  const Tree::Selector selector = [this](const Node& node) { return select(node); };
  for (std::size_t i = 0; i < tries && !finished(); ++i) {
    Leaf& leaf = leaves_[turn][waiting];
    const Tree::Descent descent = tree_.descend(selector, leaf);
    if (descent == Tree::Descent::kCollided) break;
    if (descent == Tree::Descent::kDone) continue;
    queue.add(evaluator_, leaf.query);
    ++waiting;
  }
  return true;
}

std::size_t PuctSearch::select(const Node& node) const {
  if (&node != &tree_.root() || (!options_.left_out && options_.lines == 1))
    return most_urgent(node, {});
  const std::span<const Edge> edges = tree_.opened_edges(node);
  std::vector<std::size_t> passed_over;
  std::vector<std::size_t> open;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    if (!tree_.child(edges[i]).decided())
      (edges[i].move == options_.left_out ? passed_over : open).push_back(i);
  }
  // Each line has a turn, in which the lines before it are as if they were not there.
  const std::size_t wanted = options_.lines - std::min(options_.lines - 1, winning_moves(tree_));
  const auto line =
      static_cast<std::ptrdiff_t>((node.visits + node.in_flight) % std::min(wanted, open.size()));
  std::ranges::partial_sort(open, open.begin() + line, std::greater(), [&](std::size_t i) {
    const Node& child = tree_.child(edges[i]);
    return std::pair(child.visits + child.in_flight, edges.size() - i);
  });
  passed_over.insert(passed_over.end(), open.begin(), open.begin() + line);
  return most_urgent(node, passed_over);
}

std::size_t PuctSearch::most_urgent(const Node& node,
                                    std::span<const std::size_t> passed_over) const {
  const std::span<const Edge> edges = tree_.opened_edges(node);
  const float reach =
      options_.exploration * std::sqrt(static_cast<float>(node.visits + node.in_flight));
  const float draw_bonus =
      (options_.draw_score - 0.5F) * (node.mover == tree_.root().mover ? 1.0F : -1.0F);
  const auto score = [&](const Node& of) {
    return of.chances.score(node.mover) + draw_bonus * of.chances.draw;
  };
  // The untried moves share one score, which is known only once the tried ones have been seen.
  const Edge* next = tree_.next_edge(node);
  Best untried{edges.size(), next != nullptr ? reach * next->prior : Best::kNone};
  Best tried{edges.size(), Best::kNone};
  float tried_prior = 0;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    const Node& child = tree_.child(edges[i]);
    tried_prior += child.visits > 0 ? edges[i].prior : 0;
    if (child.decided() || std::ranges::find(passed_over, i) != passed_over.end()) continue;
    const auto visits = static_cast<float>(child.visits);
    const auto all = visits + static_cast<float>(child.in_flight);
    const float bonus = reach * edges[i].prior / (1 + all);
    if (child.in_flight > 0) {
      // Leaves in flight count as losses, which steers the rest of the batch elsewhere.
      tried.offer(i, score(child) * visits / all + bonus);
    } else if (child.has_value()) {
      tried.offer(i, score(child) + bonus);
    } else {
      untried.offer(i, bonus);
    }
  }
  const float untried_score = score(node) - options_.first_play_reduction * std::sqrt(tried_prior);
  return tried.urgency > untried_score + untried.urgency ? tried.index : untried.index;
}

std::vector<Edge> ranked_edges(const Tree& tree, const Node& node) {
  const std::span<const Edge> opened = tree.opened_edges(node);
  std::vector<Edge> edges(opened.begin(), opened.end());
  std::ranges::stable_sort(edges, std::greater(), [&](const Edge& edge) {
    const Node& child = tree.child(edge);
    const float score = child.visits > 0 ? child.chances.score(node.mover) : 0;
    return std::tuple(preference(child.proof, node.mover), child.visits, score, edge.prior);
  });
  return edges;
}

}  // namespace tablut
