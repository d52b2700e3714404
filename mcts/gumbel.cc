#include "mcts/gumbel.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>

namespace tablut {
namespace {

/// The paper's sigma of the completed Q values at one node: what a move's value adds to its logit.
class ValueBonus {
 public:
  ValueBonus(const Node& node, const GumbelOptions& options) : mover_(node.mover) {
    float lowest = 1;
    float visits = 0;
    float most_visits = 0;
    float prior_sum = 0;
    float weighted_score = 0;
    // A decided move would stretch the range until the other moves looked alike.
    for (const Edge& edge : node.edges()) {
      if (!edge.has_value() || edge.decided()) continue;
      const float score = edge.chances().score(mover_);
      lowest = std::min(lowest, score);
      highest_ = std::max(highest_, score);
      visits += static_cast<float>(edge.visits);
      most_visits = std::max(most_visits, static_cast<float>(edge.visits));
      prior_sum += edge.prior;
      weighted_score += edge.prior * score;
    }
    const float searched_score = prior_sum > 0 ? weighted_score / prior_sum : 0;
    untried_score_ = (node.first_score + visits * searched_score) / (1 + visits);
    highest_ = std::max(highest_, untried_score_);
    const float range = std::max(highest_ - std::min(lowest, untried_score_),
                                 static_cast<float>(options.range_floor));
    constexpr float kVisitOffset = 50;
    slope_ = (kVisitOffset + most_visits) * static_cast<float>(options.value_scale) / range;
  }

  /// Never above zero, so that its exponential cannot overflow.
  [[nodiscard]] float of(const Edge& edge) const {
    return edge.has_value() ? of_score(edge.chances().score(mover_)) : of_untried();
  }
  [[nodiscard]] float of_untried() const { return of_score(untried_score_); }

 private:
  [[nodiscard]] float of_score(float score) const {
    constexpr float kLowestBonus = -50;
    return std::max(kLowestBonus, slope_ * (score - highest_));
  }

  Side mover_;
  float highest_ = 0;
  float untried_score_;
  float slope_;
};

/// Below the root: the move whose visits lag furthest behind the improved policy (equation 14).
std::size_t select_by_improved_policy(const Node& node, const GumbelOptions& options) {
  const std::span<const Edge> edges = node.edges();
  const ValueBonus bonus(node, options);
  std::array<float, kMaxMoves> weights;
  float total = 0;
  float untried_prior = 1;
  float visits = 1;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    untried_prior -= edges[i].prior;
    if (edges[i].decided()) continue;
    weights[i] = edges[i].prior * std::exp(bonus.of(edges[i]));
    total += weights[i];
    visits += static_cast<float>(edges[i].visits);
  }

  std::size_t best = edges.size();
  float best_lag = -2;
  if (!node.untried.empty()) {
    const float factor = std::exp(bonus.of_untried());
    total += std::max(untried_prior, node.untried.best_prior()) * factor;
    best_lag = node.untried.best_prior() * factor / total;
  }
  for (std::size_t i = 0; i < edges.size(); ++i) {
    if (edges[i].decided()) continue;
    const float lag = weights[i] / total - static_cast<float>(edges[i].visits) / visits;
    if (lag > best_lag) {
      best = i;
      best_lag = lag;
    }
  }
  return best;
}

/// The training target. A proven win teaches its quickest moves; a proven loss teaches nothing.
std::vector<MoveShare> improved_policy(const Node& root, const GumbelOptions& options) {
  const ValueBonus bonus(root, options);
  std::vector<MoveShare> policy;
  if (preference(root.proof(), root.mover) < 0) return policy;
  policy.reserve(root.opened);
  float total = 0;
  for (const Edge& edge : root.edges()) {
    if (edge.decided() != root.decided()) continue;
    if (root.decided() && edge.proof()->one_ply_earlier() != root.proof()) continue;
    policy.push_back({edge.move, root.decided() ? 1 : edge.prior * std::exp(bonus.of(edge))});
    total += policy.back().share;
  }
  for (MoveShare& entry : policy) entry.share /= total;
  return policy;
}

}  // namespace

void GumbelOptions::declare(Settings& settings) {
  settings.number("simulations", simulations, {1, 100'000}, "Simulations in a full search.");
  settings.number("candidates", candidates, {2, 256}, "Moves that enter the sequential halving.");
  settings.number("value_scale", value_scale, {0.0, 10.0},
                  "How much values count against the prior.");
  settings.number("range_floor", range_floor, {0.001, 1.0},
                  "Score differences below this are not stretched to the full scale.");
  settings.number(
      "cheap_share", cheap_share, {0.0, 0.99},
      "The share of moves that get a cheap search, which teaches values and no policy.");
  settings.number("cheap_simulations", cheap_simulations, {1, 100'000},
                  "Simulations in a cheap search.");
  settings.number("cheap_noise", cheap_noise, {0.0, 1.0},
                  "The share of the usual noise that a cheap search has.");
  settings.number(
      "temperature", temperature, {1.0, 10.0},
      "Logits are divided by it, which keeps the priors of nearly equal moves near each other.");
}

void GumbelPlayer::new_game(std::uint64_t seed) {
  random_.seed(seed);
  searching_ = false;
}

std::optional<Decision> GumbelPlayer::think(const Game& game, QueryQueue& queue) {
  if (searching_) {
    const auto softness = static_cast<float>(1 / options_.temperature);
    for (float& logit : std::span(leaf_.query.logits).first(leaf_.query.moves.size()))
      logit *= softness;
    tree_.complete(leaf_);
    if (leaf_.path.empty()) draw_candidates();
  } else {
    searching_ = true;
    cheap_ = options_.cheap_share > 0 && with_probability(random_, options_.cheap_share);
    simulations_ = options_.simulations;
    if (cheap_) simulations_ = std::min(simulations_, options_.cheap_simulations);
    tree_.reset(game, cheap_ ? Tree::Screening::kIfDecisive : Tree::Screening::kAlways);
  }
  std::optional<std::size_t> root_edge;
  const Tree::Selector select = [this, &root_edge](const Node& node) {
    return &node == &tree_.root() ? *root_edge : select_by_improved_policy(node, options_);
  };
  while (tree_.root().visits == 0 || (root_edge = next_root_edge())) {
    if (tree_.descend(select, leaf_) == Tree::Descent::kNeedsAnswer) {
      queue.add(evaluator_, leaf_.query);
      return std::nullopt;
    }
  }
  searching_ = false;
  return decide();
}

const Edge& GumbelPlayer::edge_of(const Candidate& candidate) const {
  return tree_.root().edges()[candidate.edge];
}

void GumbelPlayer::draw_candidates() {
  const std::span<const Edge> edges = tree_.root().edges();
  std::extreme_value_distribution<float> gumbel;
  const float noise = cheap_ ? static_cast<float>(options_.cheap_noise) : 1;
  candidates_.clear();
  for (std::size_t i = 0; i < edges.size(); ++i) {
    if (edges[i].decided()) continue;
    candidates_.push_back(
        {.edge = i, .noisy_logit = std::log(edges[i].prior) + noise * gumbel(random_)});
  }
  std::ranges::sort(candidates_, std::greater(), &Candidate::noisy_logit);
  contenders_ = std::min({static_cast<int>(candidates_.size()), options_.candidates, simulations_});
  rounds_left_ = std::bit_width(std::max<std::size_t>(contenders_, 2) - 1);
  round_visits_ = 0;
  if (contenders_ > 0) begin_round();
}

void GumbelPlayer::begin_round() {
  const int left = simulations_ + 1 - static_cast<int>(tree_.root().visits);
  round_visits_ +=
      std::max(1, left / (std::max(1, rounds_left_--) * static_cast<int>(contenders_)));
}

void GumbelPlayer::rank_contenders() {
  const ValueBonus bonus(tree_.root(), options_);
  const std::span contenders = std::span(candidates_).first(contenders_);
  for (Candidate& contender : contenders) {
    contender.rank = contender.noisy_logit + bonus.of(edge_of(contender));
  }
  std::ranges::sort(contenders, std::greater(), &Candidate::rank);
}

std::optional<std::size_t> GumbelPlayer::next_root_edge() {
  if (tree_.root().proven != 0) return std::nullopt;
  // Only the contender that was just simulated can have been refuted; a reserve takes its place.
  const auto refuted =
      std::ranges::find_if(candidates_.begin(), candidates_.begin() + contenders_,
                           [&](const auto& one) { return edge_of(one).decided(); });
  if (refuted != candidates_.begin() + contenders_) candidates_.erase(refuted);
  contenders_ = std::min(contenders_, candidates_.size());

  const auto visits_of = [&](const Candidate& candidate) -> std::uint32_t {
    return edge_of(candidate).visits;
  };
  while (std::cmp_less_equal(std::uint32_t{tree_.root().visits}, simulations_)) {
    const Candidate neediest =
        std::ranges::min(std::span(candidates_).first(contenders_), {}, visits_of);
    // A forced move needs one visit, to give the position a value.
    if (candidates_.size() == 1 && visits_of(neediest) > 0) break;
    if (visits_of(neediest) < round_visits_) return neediest.edge;
    rank_contenders();
    if (contenders_ > 2) contenders_ = (contenders_ + 1) / 2;
    begin_round();
  }
  return std::nullopt;
}

Decision GumbelPlayer::decide() {
  const Node& root = tree_.root();
  const std::span<const Edge> edges = root.edges();
  std::vector<MoveShare> policy = improved_policy(root, options_);
  if (root.proven != 0) {
    const Edge best = std::ranges::max(edges, {}, [&](const Edge& edge) {
      return std::pair(preference(edge.proof(), root.mover), edge.prior);
    });
    return {.move = best.move, .chances = root.chances(), .policy = std::move(policy)};
  }
  rank_contenders();
  // The root's mean includes the candidates that were tried and found wanting. Weigh the moves by
  // the improved policy instead.
  Chances chances = root.chances();
  float weight = 0;
  auto entry = policy.begin();
  for (const Edge& edge : edges) {
    if (edge.decided()) continue;
    const float share = (entry++)->share;
    if (!edge.has_value() || share == 0) continue;
    weight += share;
    chances = chances.blended(edge.chances(), share / weight);
  }
  if (cheap_) policy.clear();
  return {.move = edges[candidates_.front().edge].move,
          .chances = chances,
          .policy = std::move(policy)};
}

}  // namespace tablut
