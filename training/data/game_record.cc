#include "training/data/game_record.h"

#include <algorithm>
#include <functional>
#include <utility>

namespace tablut {
namespace {

void trim(std::vector<MoveShare>& policy) {
  constexpr float kSmallestShare = 1e-4F;
  std::erase_if(policy, [](const MoveShare& entry) { return entry.share < kSmallestShare; });
  if (policy.size() <= kMaxPolicyMoves) return;
  std::ranges::nth_element(policy, policy.begin() + kMaxPolicyMoves, std::greater(),
                           &MoveShare::share);
  policy.resize(kMaxPolicyMoves);
}

}  // namespace

GameRecord record_of(PlayedGame played) {
  GameRecord record{.outcome = played.outcome,
                    .moves = played.game.moves(),
                    .decisions = std::move(played.decisions)};
  for (Decision& decision : record.decisions) {
    trim(decision.policy);
    float total = 0;
    for (const MoveShare& entry : decision.policy) total += entry.share;
    for (MoveShare& entry : decision.policy) entry.share /= total;
  }
  return record;
}

void Tally::add(const GameRecord& game) {
  ++games;
  positions += std::ssize(game.decisions);
  switch (game.outcome.result) {
    case Result::kWhite: ++white; break;
    case Result::kBlack: ++black; break;
    case Result::kDraw: ++(game.outcome.reason == Reason::kPlyLimit ? ply_limit : draw); break;
  }
}

}  // namespace tablut
