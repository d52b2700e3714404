#include "mcts/puct_search.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tablut {
namespace {

/// Trying everything at the root for a short win takes about as long as this many visits.
constexpr std::uint32_t kVisitsWorthExhausting = 256;

/// How a game ends in which nothing more is captured.
Result result_of_standstill(const Rules& rules) {
  if (rules.max_quiet_plies > 0) return Result::kDraw;
  if (rules.has_deadline() || rules.repetition == Rules::Repetition::kWhiteLoses)
    return Result::kBlack;
  return rules.repetition == Rules::Repetition::kBlackLoses ? Result::kWhite : Result::kDraw;
}

Chances faded(const Query& query, const Rules& rules, int patience) {
  if (query.quiet_plies <= patience) return query.chances;
  constexpr float kHalfLife = 60;
  const float trust = std::exp2(static_cast<float>(patience - query.quiet_plies) / kHalfLife);
  return query.chances.blended(Chances::certain(result_of_standstill(rules)), 1 - trust);
}

/// Little if one move has nearly all the visits, and most if a rival to it looks better.
float need_for_time(const Node& root) {
  if (root.decided()) return 0.5F;
  const auto standing = [](const Edge& edge) { return edge.decided() ? 0 : edge.visits; };
  const Edge& best = *std::ranges::max_element(root.edges(), {}, standing);
  const float best_score = best.chances().score(root.mover);
  float others = 0;
  bool rivalled = false;
  for (const Edge& edge : root.edges()) {
    if (&edge == &best || edge.decided()) continue;
    others += static_cast<float>(edge.visits);
    rivalled |= edge.visits > best.visits / 8 && edge.chances().score(root.mover) > best_score;
  }
  const float doubt = others / (others + static_cast<float>(best.visits) + 1);
  return (0.3F + 1.6F * doubt) * (rivalled ? 2.0F : 1.0F);
}

}  // namespace

void PuctSearch::set_options(const PuctOptions& options) {
  root_options_changed_ |= options.root_groups != options_.root_groups ||
                           options.lines != options_.lines ||
                           options.screens_root != options_.screens_root;
  options_ = choosing_ = options;
  if (!has_forecasts_) choosing_.haste = 0;
  tree_.share_transpositions(options.transpositions);
  tree_.set_walkers(options.walkers);
  batches_.resize(options.walkers);
}

void PuctSearch::start(const Game& game) {
  // A win that was found by trying everything leaves nothing in the tree, so it is found again.
  const std::optional<Proof> last = tree_.root().proof();
  const bool was_near = last && last->result != Result::kDraw && last->plies <= kExhaustivePlies &&
                        options_.screens_root && game.continues(tree_.game());
  near_winner_ = was_near ? std::optional(last->winner()) : std::nullopt;

  const bool same_root = tree_.has_root(game);
  if (!same_root || root_options_changed_) {
    // What was gathered at the root under other options is of no use, but what lies below it is.
    if (same_root || !options_.root_groups.empty() || !options_.screens_root) {
      tree_.reset(game, options_.screens_root ? Tree::Screening::kAlways : Tree::Screening::kNever,
                  options_.root_groups);
    } else {
      const std::size_t most = options_.max_tree_bytes;
      tree_.advance_to(game, std::max(most / 4, most - std::min(most, tree_.bytes())));
    }
  }
  root_options_changed_ = false;
  const std::scoped_lock lock(mutex_);
  looked_for_short_win_ = false;
  visits_ = tree_.root().visits;
  take_stock();
}

std::uint32_t PuctSearch::promise_visits(std::size_t good_batch) {
  const std::scoped_lock lock(mutex_);
  if (needs_tending_ || stock_.settled || visits_ >= options_.visits) return 0;
  constexpr std::uint32_t kVisitsPerLeaf = 16;
  const std::uint32_t allowed = std::min(options_.visits - visits_, 1 + visits_ / kVisitsPerLeaf);
  // In a large tree a large batch does little harm, and it is a little quicker.
  constexpr std::uint32_t kVisitsPerSpareLeaf = 2048;
  const std::size_t batch =
      std::min(options_.batch, std::max<std::size_t>(good_batch, visits_ / kVisitsPerSpareLeaf));
  const auto visits = static_cast<std::uint32_t>(
      std::min<std::size_t>(batch, allowed - std::min(allowed, promised_)));
  promised_ += visits;
  return visits;
}

bool PuctSearch::extend(QueryQueue& queue, Evaluator& evaluator, std::size_t walker) {
  WalkersBatch& batch = batches_[walker];
  batch.promised = promise_visits(evaluator.good_batch());
  if (batch.leaves.size() < batch.promised) batch.leaves.resize(batch.promised);
  const Tree::Selector selector = [this](const Node& node) {
    return most_urgent(node, tree_.root(), choosing_);
  };
  for (; batch.made < batch.promised; ++batch.made) {
    Leaf& leaf = batch.leaves[batch.waiting];
    const Tree::Descent descent = tree_.descend(selector, leaf, walker);
    if (descent == Tree::Descent::kCollided) break;
    if (descent == Tree::Descent::kDone) continue;
    queue.add(evaluator, leaf.query);
    ++batch.waiting;
  }
  if (batch.waiting > 0) return true;
  collect(walker);
  return false;
}

void PuctSearch::temper(Query& query) const {
  query.chances = faded(query, tree_.game().variant().rules(), options_.patience);
  const float scale = 1 / options_.policy_temperature;
  for (float& logit : std::span(query.logits).first(query.moves.size())) logit *= scale;
}

void PuctSearch::collect(std::size_t walker) {
  WalkersBatch& batch = batches_[walker];
  if (batch.promised == 0) return;
  for (Leaf& leaf : std::span(batch.leaves).first(std::exchange(batch.waiting, 0))) {
    if (leaf.path.empty()) {
      has_forecasts_ = leaf.query.plies_left.has_value();
      choosing_.haste = has_forecasts_ ? options_.haste : 0;
    }
    if (options_.screens_root) temper(leaf.query);
    tree_.complete(leaf, walker);
  }
  const std::scoped_lock lock(mutex_);
  promised_ -= std::exchange(batch.promised, 0);
  const std::uint32_t made = std::exchange(batch.made, 0);
  visits_ += made;
  stock_.root.visits = visits_;
  // A batch that made no visit may have found every move decided.
  if (made == 0 || needs_tending_ || visits_ >= next_look_) take_stock();
}

PuctSearch::Stock PuctSearch::stock() const {
  const std::scoped_lock lock(mutex_);
  return stock_;
}

std::vector<Edge> PuctSearch::ranked_moves() const {
  const std::scoped_lock no_tending(mutex_);
  const std::scoped_lock lock(tree_.root().lock);
  return ranked_moves(tree_.root());
}

void PuctSearch::prove(Move move, Proof proof) {
  const std::scoped_lock lock(mutex_);
  const std::span<const Edge> edges = tree_.root().edges();
  const auto edge = std::ranges::find(edges, move, &Edge::move);
  if (edge == edges.end()) return;
  tree_.prove_root_move(edge - edges.begin(), proof);
  take_stock();
}

void PuctSearch::take_stock() {
  const Node& root = tree_.root();
  constexpr std::uint32_t kMostBetweenLooks = 32;
  next_look_ = std::min(options_.visits, visits_ + 1 + std::min(visits_ / 8, kMostBetweenLooks));
  if (visits_ == 0) {
    stock_ = {};
    needs_tending_ = false;
    return;
  }
  const auto read_root = [&] {
    const std::scoped_lock lock(root.lock);
    stock_ = {.root = root, .settled = is_settled(), .need = need_for_time(root)};
    stock_.root.visits = visits_;
  };
  read_root();
  needs_tending_ = short_win_is_worth_a_look() || is_full() || tree_.is_crowded();
  if (!needs_tending_) return;
  if (promised_ > 0) {
    // Whoever brings the last batch back will see to it, and it may change the verdict.
    stock_.settled = false;
    return;
  }
  tend();
  needs_tending_ = false;
  read_root();
}

bool PuctSearch::is_full() const { return tree_.bytes() >= options_.max_tree_bytes / 4 * 3; }

bool PuctSearch::short_win_is_worth_a_look() const {
  if (looked_for_short_win_) return false;
  const std::optional<Proof> proof = stock_.root.proof();
  if (!proof) return near_winner_ || visits_ >= kVisitsWorthExhausting;
  return proof->result == win_for(tree_.root().mover) && proof->plies > kExhaustivePlies;
}

void PuctSearch::tend() {
  if (short_win_is_worth_a_look()) {
    looked_for_short_win_ = true;
    const Side mover = tree_.root().mover;
    const auto prove_for = [this](Side winner, int plies) {
      tree_.prove_root_moves([=](Game& game) { return prove_win(game, winner, plies); });
    };
    prove_for(mover, kExhaustivePlies - 1);
    if (near_winner_ == opponent(mover)) prove_for(*near_winner_, kExhaustivePlies - 2);
  }
  if (is_full()) tree_.prune_to(options_.max_tree_bytes / 4);
  tree_.make_room();
}

bool PuctSearch::is_settled() const {
  const Node& root = tree_.root();
  const std::optional<Proof> proof = root.proof();
  const auto undecided = std::ranges::count_if(root.edges(), [&](const Edge& edge) {
    return !edge.decided() && edge.move != options_.left_out;
  });
  if (undecided == 0 || (options_.only_wants_a_move && undecided == 1)) return true;
  if (options_.lines > 1)
    return winning_moves(root) >= options_.lines || (proof && proof->result == Result::kDraw);
  // After a slow win is proven, the other moves may still hold a quicker one.
  return proof && (proof->result != win_for(root.mover) || proof->plies <= kExhaustivePlies + 2);
}

}  // namespace tablut
