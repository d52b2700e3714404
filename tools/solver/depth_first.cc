#include "tools/solver/depth_first.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "core/movement.h"
#include "core/tactics.h"
#include "tools/solver/threats.h"

namespace tablut {
namespace {

constexpr int kQuickPlies = 5;

bool can_win_by_repetition(Rules::Repetition rule, Side side) {
  return rule == Rules::Repetition::kRepeaterLoses ||
         rule == (side == Side::kWhite ? Rules::Repetition::kBlackLoses
                                       : Rules::Repetition::kWhiteLoses);
}

}  // namespace

DepthFirst::DepthFirst(Game& game, Side attacker, Plans& plans, Budget& budget)
    : game_(game),
      attacker_(attacker),
      plans_(plans),
      budget_(budget),
      failures_(budget),
      repetition_wins_(can_win_by_repetition(game.variant().rules().repetition, attacker)),
      first_ply_(game.plies()) {}

template <typename Answer>
Found DepthFirst::defend(int plies, const Answer& answer) {
  if (plies < (repetition_wins_ ? 1 : 2)) return std::nullopt;
  if (king_decides(game_.variant(), game_.position())) return std::nullopt;
  if (const Found known = plans_.find(game_.position(), plies)) return known;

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
  if (is_legal(game_.variant(), game_.position(), first) && holds(first)) return std::nullopt;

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

Found DepthFirst::imitate(StepId plan, int plies) {
  if (game_.over()) return judge_ending();
  const Plan& model = plans_[plan];
  if (game_.mover() != attacker_) {
    return defend(plies, [&](Move reply) { return imitate(model.after(reply), plies - 1); });
  }
  if (const Found known = plans_.find(game_.position(), plies)) return known;
  if (const Found quick = quick_win(plies)) return quick;
  if (model.branches.empty() || model.plies > plies) return std::nullopt;
  const Branch advice = model.branches.front();
  if (!is_legal(game_.variant(), game_.position(), advice.move)) return std::nullopt;
  const Found rest = after(advice.move, [&] { return imitate(advice.next, plies - 1); });
  if (!rest) return std::nullopt;
  return plans_.settle(game_.position(), plans_.attack(advice.move, *rest));
}

StepId DepthFirst::conclude(std::vector<Branch> answers) {
  const bool partial = answers.empty() || answers.size() < game_.legal_moves().size();
  return plans_.settle(game_.position(), plans_.defence(std::move(answers), partial));
}

Found DepthFirst::judge_ending() {
  const Outcome outcome = *game_.outcome();
  const bool by_repetition = outcome.reason == Reason::kRepetition;
  if (by_repetition) ++repetitions_met_;
  if (outcome.result != win_for(attacker_)) return std::nullopt;
  return Plans::ending(0, by_repetition);
}

Found DepthFirst::attack(int plies, Breadth breadth) {
  if (plies < 1) return std::nullopt;
  if (wins_at_once(game_)) {
    return Plans::ending(1, repetition_wins_ && game_.near_repetition() &&
                                !king_decides(game_.variant(), game_.position()));
  }
  // Only a repetition can lose the game for the side that moves.
  if (!repetition_wins_ && plies % 2 == 0) --plies;
  if (plies < 2) return std::nullopt;

  const Position position = game_.position();
  if (const Found known = plans_.find(position, plies)) return known;
  const int failed = failures_.plies(position, breadth);
  if (failed >= plies) return std::nullopt;

  const MoveList moves = breadth == Breadth::kThreats ? threats(game_.variant(), position)
                                                      : moves_that_mind_the_king(game_);
  if (moves.empty()) return std::nullopt;
  for (int depth = 2 + plies % 2; depth <= plies; depth += 2) {
    if (depth <= failed) continue;
    const std::int64_t repetitions_before = repetitions_met_;
    if (const Found found = try_moves(moves, depth, breadth)) return found;
    // An exact failure must hold on every path to the position. It may not if a repetition had a
    // part in it, or if another path could offer the attacker one that wins.
    const bool for_every_path = !repetition_wins_ && repetitions_met_ == repetitions_before;
    failures_.note(position, for_every_path ? breadth : Breadth::kThreats, depth);
  }
  return std::nullopt;
}

Found DepthFirst::try_moves(const MoveList& moves, int plies, Breadth breadth) {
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
  return plans_.settle(game_.position(), plans_.attack(killer(), *rest));
}

}  // namespace tablut
