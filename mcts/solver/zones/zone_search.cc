#include "mcts/solver/zones/zone_search.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <ranges>
#include <utility>

#include "core/captures.h"
#include "core/movement.h"

namespace tablut {
namespace {

constexpr float kNoHope = 1e6;
/// What a turn of each side adds. It keeps the search from long lines that seem always nearly won.
constexpr float kTurnCost = 0.5F;
/// A real reply costs about this much more than a pass.
constexpr float kTempo = 4;
/// What still counts of a move's gap, once the position after it has been judged.
constexpr float kKeptGapShare = 0.5F;
/// The search stays with a move until another looks better by this.
constexpr float kLoyalty = 0.5F;
/// For the move that won in a like position.
constexpr float kHintBonus = 1;
/// How much easier than its turn's hardest a reply is, if no network can be asked about it.
constexpr float kUnrealGap = 8;
constexpr float kSparingGap = 2;
/// Threads keep apart only on replies that cost more.
constexpr float kWorthAClaim = 4;
/// Any win that is shorter has been seen without a search.
constexpr int kLeastPlies = 5;
/// So that rounding cannot hold the search at a bound.
constexpr float kSlack = 0.01F;

/// The cost of answering them all.
float cost_of_all(std::span<const Defence::Reply> replies) {
  if (replies.empty()) return -kHighestCost;
  const float top = std::ranges::max(replies, {}, &Defence::Reply::guess).guess;
  float sum = 0;
  for (const Defence::Reply& reply : replies) sum += std::exp((reply.guess - top) / kSharing);
  return top + kSharing * std::log(sum);
}

float cost_of_both(float one, float other) {
  return std::max(one, other) + kSharing * std::log1p(std::exp(-std::abs(one - other) / kSharing));
}

/// The most that one part may cost, if with `other` it is to stay within `bound`.
float room_beside(float other, float bound) {
  constexpr float kLeastShare = 1e-4F;
  return bound +
         kSharing * std::log(std::max(kLeastShare, -std::expm1((other - bound) / kSharing)));
}

/// For a turn of Black's with its replies, and the turn of White's below it.
constexpr std::size_t kBytesPerTurn = 1500;

}  // namespace

struct ZoneSearch::WhiteTurn {
  struct Option {
    Move move;
    float gap;
  };
  struct Tried : Option {
    std::unique_ptr<BlackTurn> turn;

    [[nodiscard]] float cost() const;
  };

  explicit WhiteTurn(const Position& at) : position(at) {}

  Position position;
  FoundZone model;  ///< The zone of a like position.
  bool opened = false;
  float first_cost = 0;
  float cost = 0;
  std::vector<Option> untried;  ///< A heap, with the next on top.
  std::vector<Tried> tried;
  Claims::Claim claim;
};

struct ZoneSearch::BlackTurn {
  BlackTurn(const Variant& variant, const Position& at, Budget& budget)
      : defence(variant, at), charge(budget, kBytesPerTurn) {}

  Defence defence;  ///< With the next reply last.
  Charge charge;
  FoundZone model;
  bool opened = false;
  float cost = 0;
  /// After the reply in hand, which may be a pass, and the cost of the others.
  std::unique_ptr<WhiteTurn> next;
  bool passes = false;
  float others = 0;
};

float ZoneSearch::WhiteTurn::Tried::cost() const { return turn->cost + kKeptGapShare * gap; }

ZoneSearch::ZoneSearch(const Game& game, int plies, const Guide& guide, ZoneFinder& finder,
                       Budget& budget, Claims* claims)
    : variant_(game.variant()),
      plies_(plies),
      last_ply_(game.plies() + plies),
      guide_(guide),
      table_(finder.table()),
      budget_(budget),
      claims_(claims),
      meter_(budget),
      tactician_(variant_, finder, meter_) {
  if (game.mover() == Side::kWhite) {
    white_root_ = std::make_unique<WhiteTurn>(game.position());
    return;
  }
  black_root_ = std::make_unique<BlackTurn>(variant_, game.position(), budget);
  if (Defence::is_hopeless(variant_, game.position())) black_root_->cost = kNoHope;
}

ZoneSearch::~ZoneSearch() = default;

bool ZoneSearch::exhausted() const {
  return (white_root_ ? white_root_->cost : black_root_->cost) >= kNoHope;
}

std::vector<ZoneSearch::Try> ZoneSearch::tries() const {
  std::vector<Try> all;
  if (!white_root_) return all;
  for (const WhiteTurn::Tried& tried : white_root_->tried) {
    // The search evens out the costs, and leaves lowest whichever move it has in hand. So the
    // guide's first opinion counts again.
    if (tried.cost() < kNoHope) all.push_back({tried.move, tried.cost() + tried.gap});
  }
  std::ranges::stable_sort(all, {}, &Try::cost);
  return all;
}

FoundZone ZoneSearch::advance(std::int64_t evaluations) {
  if (exhausted()) return std::nullopt;
  struct SettleUp {
    Meter& meter;
    ~SettleUp() { meter.settle_up(); }
  } const settle_up{meter_};
  evaluations_left_ = evaluations;
  line_.clear();
  constexpr float kAnyCost = kNoHope / 2;
  return white_root_ ? run(*white_root_, kAnyCost, plies_) : run(*black_root_, kAnyCost, plies_);
}

float ZoneSearch::judge(Query& query) {
  budget_.count_evaluation();
  --evaluations_left_;
  return guide_.judge(query);
}

FoundZone ZoneSearch::open(WhiteTurn& turn, int plies) {
  FoundZone found = tactician_.quick_win(turn.position, plies);
  if (!found && turn.model) found = tactician_.imitate(*turn.model, turn.position, plies);
  if (found) return found;
  Query query = guides_query(turn.position, last_ply_ - plies);
  // To come back to a position of this line is to have made no progress.
  if (plies >= kLeastPlies && std::ranges::count(line_, turn.position) == 0)
    query.moves = generate_moves(variant_, turn.position);
  if (!query.moves.empty()) turn.first_cost = judge(query);
  const Move hint = turn.model ? table_[*turn.model].move : Move(0, 0);
  turn.untried.reserve(query.moves.size());
  float least = 0;
  for (std::size_t i = 0; const Move move : query.moves) {
    const float gap = query.logits[i++] - (move == hint ? kHintBonus : 0);
    least = std::min(least, gap);
    turn.untried.push_back({move, gap});
  }
  for (WhiteTurn::Option& option : turn.untried) option.gap -= least;
  std::ranges::make_heap(turn.untried, std::greater(), &WhiteTurn::Option::gap);
  turn.opened = true;
  return std::nullopt;
}

FoundZone ZoneSearch::try_next_move(WhiteTurn& turn, int plies) {
  const WhiteTurn::Option option = turn.untried.front();
  Position next = turn.position;
  apply_move(variant_, next, option.move);
  FoundZone beaten = tactician_.known_win(next, plies - 1);
  if (!beaten && !Defence::is_hopeless(variant_, next)) {
    auto reply = std::make_unique<BlackTurn>(variant_, next, budget_);
    if (turn.model && table_[*turn.model].move == option.move)
      reply->model = table_.next(*turn.model).front();
    beaten = open(*reply, plies - 1);
    if (!beaten) turn.tried.push_back({option, std::move(reply)});
  }
  std::ranges::pop_heap(turn.untried, std::greater(), &WhiteTurn::Option::gap);
  turn.untried.pop_back();
  return beaten ? tactician_.win_by(turn.position, option.move, *beaten) : std::nullopt;
}

FoundZone ZoneSearch::run(WhiteTurn& turn, float bound, int plies) {
  FoundZone found = turn.opened ? tactician_.known_win(turn.position, plies) : open(turn, plies);
  line_.push_back(turn.position);
  while (!found) {
    WhiteTurn::Tried* best = nullptr;
    float second = kNoHope;
    turn.cost = turn.untried.empty() ? kNoHope : turn.first_cost + turn.untried.front().gap;
    for (WhiteTurn::Tried& tried : turn.tried) {
      second = std::min(second, std::max(turn.cost, tried.cost()));
      if (tried.cost() >= turn.cost) continue;
      turn.cost = tried.cost();
      best = &tried;
    }
    if (turn.cost > bound || pauses()) break;
    if (best == nullptr) {
      found = try_next_move(turn, plies);
      continue;
    }
    const float room = std::min(bound, second + kLoyalty) - kKeptGapShare * best->gap;
    if (const FoundZone beaten = run(*best->turn, room + kSlack, plies - 1)) {
      found = tactician_.win_by(turn.position, best->move, *beaten);
      best->turn->cost = kNoHope;
    }
  }
  line_.pop_back();
  return found;
}

FoundZone ZoneSearch::open(BlackTurn& turn, int plies) {
  Defence& defence = turn.defence;
  if (!defence.answers_a_pass()) {
    if (const FoundZone idle = tactician_.quick_win(defence.after_a_pass(), plies - 1)) {
      defence.answer(*idle, table_[*idle]);
      tactician_.answer_known_replies(defence, plies - 1);
    }
  }
  if (defence.is_beaten()) return tactician_.conclude(defence);
  defence.list_replies();

  Query query = guides_query(defence.position(), last_ply_ - plies);
  const auto is_legal = [&](const Defence::Reply& reply) {
    return reply.spared == 0 && !query.position.black.has(reply.move.to());
  };
  for (const Defence::Reply& reply : defence.open() | std::views::filter(is_legal))
    query.moves.push_back(reply.move);
  // An evaluator may need a move to judge, though none is left but a pass.
  if (query.moves.empty()) query.moves = generate_moves(variant_, query.position);
  turn.cost = query.moves.empty() ? 0 : judge(query);
  const float* gap = query.logits.data();
  float last = 0;
  for (Defence::Reply& reply : defence.open()) {
    if (reply.spared == 0) last = is_legal(reply) ? -*gap++ : -kUnrealGap;
    reply.guess = reply.spared == 0 ? last : last - kSparingGap;
  }
  const float hardest = turn.cost - kTurnCost - cost_of_all(defence.open());
  for (Defence::Reply& reply : defence.open()) reply.guess += hardest;
  std::ranges::sort(defence.open(), {}, &Defence::Reply::guess);
  turn.opened = true;
  return std::nullopt;
}

void ZoneSearch::take_next_reply(BlackTurn& turn) {
  Defence& defence = turn.defence;
  const std::span<Defence::Reply> open = defence.open();
  // What beats a pass beats many replies, so that comes first.
  turn.passes = !defence.answers_a_pass();
  const bool shares = claims_ != nullptr && !open.empty() && open.back().guess > kWorthAClaim;
  if (shares && (!turn.passes || claims_->has(defence.after_a_pass()))) {
    const auto free = std::ranges::find_if(
        open | std::views::reverse,
        [&](const Defence::Reply& reply) { return !claims_->has(defence.after(reply)); });
    if (free != open.rend()) {
      std::rotate(open.rbegin(), free, free + 1);
      turn.passes = false;
    }
  }
  turn.next = std::make_unique<WhiteTurn>(turn.passes ? defence.after_a_pass()
                                                      : defence.after(open.back()));
  WhiteTurn& next = *turn.next;
  if (shares) next.claim = claims_->claim(next.position);
  next.cost = turn.passes ? -kHighestCost : open.back().guess;
  next.model = tactician_.likest(defence.answers(), next.position);
  if (!next.model && turn.model)
    next.model = tactician_.likest(table_.next(*turn.model), next.position);
  turn.others = kTurnCost + cost_of_all(turn.passes ? open : open.first(open.size() - 1));
}

FoundZone ZoneSearch::run(BlackTurn& turn, float bound, int plies) {
  Defence& defence = turn.defence;
  if (!turn.opened) {
    if (const FoundZone found = open(turn, plies)) return found;
  } else if (claims_ != nullptr) {
    if (const FoundZone found = tactician_.known_win(defence.position(), plies)) return found;
  }
  while (!defence.is_beaten()) {
    if (!turn.next) take_next_reply(turn);
    WhiteTurn& next = *turn.next;
    const float lift = kTurnCost + (turn.passes ? kTempo : 0);
    turn.cost = next.cost >= kNoHope ? kNoHope : cost_of_both(turn.others, next.cost + lift);
    if (turn.cost > bound || pauses()) return std::nullopt;

    const float room = std::max(room_beside(turn.others, bound) - lift, next.cost);
    // The zone of a like position may hold here too, though it is filed under other guards.
    const bool fits =
        next.model && table_[*next.model].fits(next.position) && table_[*next.model].plies < plies;
    if (const FoundZone found = fits ? next.model : run(next, room + kSlack, plies - 1)) {
      defence.answer(*found, table_[*found]);
      turn.next.reset();
      if (turn.passes) tactician_.answer_known_replies(defence, plies - 1);
    }
  }
  return tactician_.conclude(defence);
}

}  // namespace tablut
