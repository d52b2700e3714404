#pragma once

#include <cstdint>

#include "mcts/gumbel.h"
#include "tests/support/fake_evaluators.h"
#include "training/data/shard.h"

namespace tablut {

/// Games of a shallow search, each after two random plies.
inline Shard shard_of_games(const Variant& variant, int games, std::uint64_t seed = 0) {
  Shard shard{.rules = variant.rules(), .games = {}};
  FakeEvaluator evaluator(count_material);
  GumbelPlayer player(evaluator, {.simulations = 4});
  Random random(seed);
  for (int number = 0; number < games; ++number) {
    Game game(variant);
    while (game.plies() < 2) game.play(random_element(random, game.legal_moves()));
    player.new_game(random());
    std::vector<Decision> decisions;
    while (!game.over() && game.plies() < 60)
      game.play(decisions.emplace_back(decide(player, game)).move);
    const Outcome outcome = game.outcome().value_or(Outcome{Result::kDraw, Reason::kPlyLimit});
    ShardGame& record = shard.games.emplace_back(shard_game_of({game, outcome, decisions, ""}));
    record.number = number;
    record.start = Start::kRandom;
  }
  return shard;
}

}  // namespace tablut
