#include "training/data/shard_game.h"

#include <fmt/format.h>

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

ShardGame shard_game_of(PlayedGame played) {
  ShardGame record{.rules = played.game.variant().rules(),
                   .outcome = played.outcome,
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

void Tally::add(const ShardGame& game) {
  ++games;
  positions += std::ssize(game.decisions);
  switch (game.outcome.result) {
    case Result::kWhite: ++white; break;
    case Result::kBlack: ++black; break;
    case Result::kDraw: ++(game.outcome.reason == Reason::kPlyLimit ? ply_limit : draw); break;
  }
}

std::string describe(const Tally& tally) {
  const auto percent = [&](std::int64_t count) {
    return 100 * static_cast<double>(count) /
           static_cast<double>(std::max<std::int64_t>(1, tally.games));
  };
  return fmt::format("White {:.0f}%, draw {:.0f}%, Black {:.0f}%, ply limit {:.0f}%",
                     percent(tally.white), percent(tally.draw), percent(tally.black),
                     percent(tally.ply_limit));
}

}  // namespace tablut
