#include "mcts/solver/depth_first.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "core/fort.h"
#include "core/tactics.h"
#include "mcts/solver/threats.h"

namespace tablut {
namespace {

constexpr int kQuickPlies = 5;
constexpr std::int64_t kImitationNodes = 5000;
/// A plan of up to this length costs less to follow than a search does.
constexpr int kShortPlies = 9;

bool can_win_by_history(const Rules& rules, Side side) {
  using enum Rules::Repetition;
  return rules.repetition == kRepeaterLoses || rules.repetition == kForbidden ||
         rules.repetition == (side == Side::kWhite ? kBlackLoses : kWhiteLoses) ||
         (side == Side::kBlack && rules.has_deadline());
}

}  // namespace

DepthFirst::DepthFirst(Game game, Knowledge& knowledge, Delegate delegate)
    : game_(std::move(game)),
      attacker_(knowledge.attacker),
      plans_(knowledge.plans),
      failures_(knowledge.failures),
      meter_(knowledge.budget),
      delegate_(std::move(delegate)),
      history_wins_(can_win_by_history(game_.variant().rules(), attacker_)) {}

template <typename Answer>
Found DepthFirst::defend(int plies, const Answer& answer) {
  if (plies < (history_wins_ ? 1 : 2)) return std::nullopt;
  if (king_decides(game_.variant(), game_.position())) return std::nullopt;
  if (const Found known = recall(plies)) return known;
  if (plies > kQuickPlies && defender_has_fort()) return std::nullopt;

  std::vector<Branch> answers;
  const auto holds = [&](Move reply) {
    if (const Found found = after(reply, [&] { return answer(reply); })) {
      answers.push_back({reply, *found});
      return false;
    }
    killer() = reply;
    ++holds_[reply.from()][reply.to()];
    return true;
  };
  // The killer holds so often that it pays to try it before listing the rest.
  const Move first = killer();
  if (game_.allows(first) && holds(first)) return std::nullopt;

  const MoveList listed = plies == 1 ? game_.legal_moves() : moves_that_mind_the_king(game_);
  std::vector<Move> replies(listed.begin(), listed.end());
  std::erase(replies, first);
  if (plies > 2) {
    std::ranges::sort(replies, std::greater(), [&](Move reply) {
      return std::pair(holds_[reply.from()][reply.to()], reply);
    });
  }
  if (std::ranges::any_of(replies, holds)) return std::nullopt;
  return conclude(std::move(answers));
}

Found DepthFirst::win(int plies, Breadth breadth) {
  if (game_.over()) return judge_ending();
  if (game_.mover() == attacker_) return attack(plies, breadth);
  return defend(plies, [&](Move) { return win(plies - 1, breadth); });
}

Found DepthFirst::quick_win(int plies) {
  return win(std::min(plies, kQuickPlies), Breadth::kThreats);
}

Found DepthFirst::win_after_pass(int plies) {
  struct Restore {
    DepthFirst& search;
    Game real;
    ~Restore() {
      search.game_ = std::move(real);
      search.after_pass_ = false;
    }
  };
  Position passed = game_.position();
  passed.mover = attacker_;
  const Restore restore{*this, std::exchange(game_, Game(game_.variant(), passed))};
  after_pass_ = true;
  return win(plies, Breadth::kThreats);
}

Found DepthFirst::imitate(StepId plan, int plies) {
  imitation_ends_at_ = meter_.nodes() + kImitationNodes;
  return follow(plan, plies);
}

Found DepthFirst::follow(StepId plan, int plies) {
  if (game_.over()) return judge_ending();
  const Plan& model = plans_[plan];
  if (game_.mover() != attacker_) {
    return defend(plies, [&](Move reply) { return follow(model.after(reply), plies - 1); });
  }
  if (model.branches.empty() || model.plies > plies) return quick_win(plies);
  if (const Found at_once = win(1, Breadth::kThreats)) return at_once;
  if (const Found known = recall(plies)) return known;
  if (meter_.nodes() >= imitation_ends_at_) return std::nullopt;

  const auto take_advice = [&]() -> Found {
    const Branch advice = model.branches.front();
    if (!game_.allows(advice.move)) return std::nullopt;
    const Found rest = after(advice.move, [&] { return follow(advice.next, plies - 1); });
    if (!rest) return std::nullopt;
    return settle(plans_.attack(advice.move, *rest));
  };
  const bool is_short = model.plies <= kShortPlies;
  if (const Found found = is_short ? take_advice() : quick_win(plies)) return found;
  return is_short ? quick_win(plies) : take_advice();
}

bool DepthFirst::defender_has_fort() const {
  return find_fort(game_.variant(), game_.position(), opponent(attacker_)).has_value();
}

StepId DepthFirst::conclude(std::vector<Branch> answers) {
  const bool partial = answers.empty() || answers.size() < game_.legal_moves().size();
  return settle(plans_.defence(std::move(answers), partial, !game_.forbidden_moves().empty()));
}

StepId DepthFirst::settle(StepId plan) {
  // The game after a pass has no history, so a repetition might spoil its wins in the real one.
  if (after_pass_) return plan;
  const StepId quickest = plans_.settle(game_.position(), plan);
  return plans_[quickest].plies <= game_.safe_plies() ? quickest : plan;
}

Found DepthFirst::recall(int plies) const {
  return plans_.find(game_.position(), std::min(plies, game_.safe_plies()));
}

Found DepthFirst::judge_ending() {
  const Outcome outcome = *game_.outcome();
  const bool by_history = game_.ended_by_history();
  if (by_history) ++histories_met_;
  if (outcome.result != win_for(attacker_)) return std::nullopt;
  return Plans::ending(0, by_history);
}

Found DepthFirst::attack(int plies, Breadth breadth) {
  if (plies < 1) return std::nullopt;
  if (wins_at_once(game_)) {
    return Plans::ending(1, history_wins_ && history_might_win(game_) &&
                                !king_decides(game_.variant(), game_.position()));
  }
  // Only its history can lose the game for the side that moves.
  if (!history_wins_ && plies % 2 == 0) --plies;
  if (plies < 2) return std::nullopt;

  const Position position = game_.position();
  if (const Found known = recall(plies)) return known;
  const int failed = failures_.plies(position, breadth);
  if (failed >= plies) return std::nullopt;
  if (breadth == Breadth::kFull && plies >= kQuickPlies && defender_has_fort()) return std::nullopt;

  const MoveList moves = breadth == Breadth::kThreats ? threats(game_.variant(), position)
                                                      : moves_that_mind_the_king(game_);
  if (moves.empty()) return std::nullopt;
  for (int depth = 2 + plies % 2; depth <= plies; depth += 2) {
    if (depth <= failed) continue;
    const std::int64_t met_before = histories_met_;
    if (const auto won =
            delegate_ ? delegate_(game_, moves, depth) : try_moves(moves, depth, breadth))
      return settle(plans_.attack(won->move, won->next));
    // An exact failure must hold on every path to the position. It may not if the history had a
    // part in it, or if another history could offer the attacker a win.
    const bool for_every_path = !delegate_ && !history_wins_ && histories_met_ == met_before;
    failures_.note(position, for_every_path ? breadth : Breadth::kThreats, depth);
  }
  return std::nullopt;
}

std::optional<Branch> DepthFirst::try_moves(const MoveList& moves, int plies, Breadth breadth) {
  Found rest;
  const auto wins = [&](Move move) {
    rest = after(move, [&] { return win(plies - 1, breadth); });
    if (rest) killer() = move;
    return rest.has_value();
  };
  const Move first = killer();
  const bool won =
      (std::ranges::find(moves, first) != moves.end() && wins(first)) ||
      std::ranges::any_of(moves, [&](Move move) { return move != first && wins(move); });
  if (!won) return std::nullopt;
  return Branch{killer(), *rest};
}

}  // namespace tablut
