#include "tools/experiments/guide/lessons.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <ranges>

#include "core/captures.h"
#include "core/movement.h"
#include "core/tactics.h"
#include "mcts/solver/zones/guide.h"

namespace tablut {
namespace {

/// What the solver settles with no network costs nearly nothing.
constexpr float kEscapeCost = -9;
constexpr float kForkCost = -2;
/// For each of White's turns. It favours short proofs, whose zones are small.
constexpr float kWhitesTurnCost = 0.4F;
/// How much of a later position's error an earlier one takes over.
constexpr float kTrace = 0.85F;
constexpr int kLongestWalk = 70;

/// How a side's turn is treated. A spread is the difference in cost that makes a factor of e.
struct Manner {
  std::size_t judged;  ///< So many of its moves get the network's opinion.
  float prior_weight;  ///< In choosing those.
  float best_spread;   ///< Of the moves' parts in the cost.
  float policy_spread;
  float walk_spread;
  double exploring_share;
};
constexpr Manner kWhitesManner{10, 0.7F, 0.01F, 0.5F, 1, 0.25};
constexpr Manner kBlacksManner{18, 1.5F, kSharing, 1, 1.2F, 1};

/// A position, and what follows each of its moves. For Black, the last is a pass.
class Turn {
 public:
  Turn(const Variant& variant, const Position& position, Evaluator& guide, Random& random)
      : position_(position),
        white_(position.mover == Side::kWhite),
        manner_(white_ ? kWhitesManner : kBlacksManner),
        moves_(generate_moves(variant, position)) {
    std::vector<std::size_t> open;
    for (std::size_t i = 0; i < moves_.size() + (white_ ? 0 : 1); ++i) {
      Position& next = after_.emplace_back(
          Position{position, i < moves_.size() ? position.mover : Side::kWhite});
      const bool won = i < moves_.size() && apply_move(variant, next, moves_[i]).win;
      const std::optional<float> cost = plain_cost(variant, next, won);
      costs_.push_back(cost.value_or(0));
      goes_on_.push_back(!cost);
      if (!cost) open.push_back(i);
    }
    judge(open, guide, random);
  }

  [[nodiscard]] bool has_moves() const { return !moves_.empty(); }
  [[nodiscard]] const Position& after(std::size_t move) const { return after_[move]; }
  [[nodiscard]] bool goes_on(std::size_t move) const { return goes_on_[move]; }

  [[nodiscard]] float cost() const {
    const std::vector<double> parts = weights(manner_.best_spread);
    const auto sum = static_cast<float>(std::reduce(parts.begin(), parts.end()));
    const float below = white_ ? best() : best() + kSharing * std::log(sum);
    return std::min(kHighestCost, std::log1p(std::exp(below)) + (white_ ? kWhitesTurnCost : 0));
  }

  [[nodiscard]] std::vector<MoveShare> policy() const {
    constexpr double kLeastWeight = 1e-4;
    const std::vector<double> all = weights(manner_.policy_spread);
    std::vector<MoveShare> shares;
    float total = 0;
    for (std::size_t i = 0; i < moves_.size(); ++i) {
      if (all[i] > kLeastWeight)
        total += shares.emplace_back(moves_[i], static_cast<float>(all[i])).share;
    }
    for (MoveShare& entry : shares) entry.share /= total;
    return shares;
  }

  struct Drawn {
    std::size_t move;
    /// How far the position after it may speak for this one's cost, from 0 to 1.
    float say;
  };

  /// `boldness` widens the choice.
  Drawn draw(float boldness, Random& random) const {
    constexpr double kPassShare = 0.05;
    if (!white_ && goes_on_.back() && with_probability(random, kPassShare))
      return {moves_.size(), 0};
    const std::vector<double> parts = shares(manner_.best_spread);
    std::vector<double> odds = shares(manner_.walk_spread * (white_ ? 1 : boldness));
    for (std::size_t i = 0; i < odds.size(); ++i)
      odds[i] = std::lerp(parts[i], odds[i], manner_.exploring_share);
    const auto move = std::discrete_distribution<std::size_t>(odds.begin(), odds.end())(random);
    return {move, static_cast<float>(std::min(1.0, parts[move] / odds[move]))};
  }

 private:
  [[nodiscard]] std::optional<float> plain_cost(const Variant& variant, const Position& next,
                                                bool won) const {
    if (won) return white_ ? kEscapeCost : kHighestCost;
    if (king_decides(variant, next)) return white_ ? kHighestCost : kEscapeCost;
    if (white_) return std::nullopt;
    const Bitboard forks =
        destinations(variant, next, next.king) & king_launches(variant, next).two_lines;
    return forks.any() ? std::optional(kForkCost) : std::nullopt;
  }

  /// Puts first the moves that are to be judged: a pass, and a sample by the guide's policy.
  void sort_by_promise(std::vector<std::size_t>& open, Evaluator& guide, Random& random) const {
    Query query = guides_query(position_);
    for (const std::size_t i : open) {
      if (i < moves_.size()) query.moves.push_back(moves_[i]);
    }
    guide.evaluate(std::array{&query});
    std::vector<float> promise(after_.size(), std::numeric_limits<float>::max());
    std::extreme_value_distribution<float> gumbel;
    for (std::size_t j = 0; j < query.moves.size(); ++j)
      promise[open[j]] = manner_.prior_weight * query.logits[j] + gumbel(random);
    std::ranges::sort(open, std::greater(), [&](std::size_t i) { return promise[i]; });
  }

  void judge(std::vector<std::size_t> open, Evaluator& guide, Random& random) {
    if (open.size() > manner_.judged) sort_by_promise(open, guide, random);
    std::vector<Query> queries;
    queries.reserve(manner_.judged);
    std::vector<Query*> batch;
    for (const std::size_t i : open | std::views::take(manner_.judged))
      batch.push_back(&queries.emplace_back(guides_query(after_[i])));
    guide.evaluate(batch);
    for (std::size_t j = 0; j < open.size(); ++j) {
      // Of the rest, White would play none, and Black's are taken to be as good as a pass.
      const float unjudged = white_ ? kHighestCost : costs_.back();
      costs_[open[j]] = j < queries.size() ? cost_of_chance(queries[j].chances.white) : unjudged;
    }
  }

  [[nodiscard]] float best() const {
    return white_ ? std::ranges::min(costs_) : std::ranges::max(costs_);
  }

  /// The best move's is 1.
  [[nodiscard]] std::vector<double> weights(float spread) const {
    std::vector<double> all(costs_.size());
    std::ranges::transform(costs_, all.begin(), [spread, top = best()](float cost) {
      return std::exp(-std::abs(cost - top) / spread);
    });
    return all;
  }

  [[nodiscard]] std::vector<double> shares(float spread) const {
    std::vector<double> all = weights(spread);
    const double total = std::reduce(all.begin(), all.end());
    for (double& weight : all) weight /= total;
    return all;
  }

  Position position_;
  bool white_;
  Manner manner_;
  MoveList moves_;
  std::vector<Position> after_;
  std::vector<float> costs_;
  std::vector<bool> goes_on_;
};

/// A walk soon leaves what is lost, or as good as won.
bool is_worth_going_on(float cost, Random& random) {
  constexpr float kLost = 36;
  constexpr float kWon = 1.5F;
  constexpr double kStayingShare = 0.67;
  return (cost > kWon && cost < kLost) || with_probability(random, kStayingShare);
}

}  // namespace

std::vector<Lesson> walk_a_proof(const Variant& variant, Position start, Evaluator& guide,
                                 Random& random) {
  struct Step {
    float say;
    float next_guess;
  };
  std::vector<Lesson> lessons;
  std::vector<Step> steps;
  for (Position position = start; std::ssize(lessons) < kLongestWalk;) {
    const Turn turn(variant, position, guide, random);
    if (!turn.has_moves()) break;
    lessons.push_back({position, turn.cost(), turn.policy()});
    // Near the start, every reply must be proved however easy it is.
    constexpr int kBoldPlies = 6;
    const auto [move, say] = turn.draw(std::ssize(lessons) <= kBoldPlies ? 2 : 1, random);
    steps.push_back({say, 0});
    if (!turn.goes_on(move)) break;
    position = turn.after(move);
    Query query = guides_query(position);
    guide.evaluate(std::array{&query});
    steps.back().next_guess = cost_of_chance(query.chances.white);
    if (!is_worth_going_on(steps.back().next_guess, random)) break;
  }
  // Retrace (Munos et al. 2016): what the walk found later corrects the guesses before it.
  for (std::size_t i = lessons.size(); i-- > 1;) {
    const float error = lessons[i].cost - steps[i - 1].next_guess;
    lessons[i - 1].cost =
        std::clamp(lessons[i - 1].cost + kTrace * steps[i - 1].say * error, 0.0F, kHighestCost);
  }
  return lessons;
}

}  // namespace tablut
