#include "tests/models/specimens.h"

#include <gtest/gtest.h>

#include "tests/support/games.h"

namespace tablut {
namespace {

Situation random_situation(const Game& game, Random& random) {
  return {.position = game.position(),
          .repeated = with_probability(random, 0.5),
          .quiet_plies = static_cast<int>(random_index(random, 150)),
          .plies = static_cast<int>(random_index(random, 25))};
}

}  // namespace

Checkpoint checkpoint_of(const Variant& variant, Weights weights) {
  return {.rules = variant.rules(), .weights = std::move(weights), .progress = {}, .optimiser = {}};
}

std::vector<Query> answers(Evaluator& evaluator, const Variant& variant, std::size_t count) {
  Random random(count);
  std::vector<Query> queries(count);
  std::vector<Query*> batch;
  for (Query& query : queries) {
    const Game game = random_game(variant, random);
    const Situation situation = random_situation(game, random);
    query.ask(game, game.legal_moves());
    query.repeated = situation.repeated;
    query.quiet_plies = situation.quiet_plies;
    query.plies = situation.plies;
    batch.push_back(&query);
  }
  evaluator.submit(batch).get();
  return queries;
}

TrainingBatch random_batch(const Variant& variant, int count, int seed) {
  Random random(seed);
  std::uniform_real_distribution<float> share;
  TrainingBatch batch;
  while (std::ssize(batch.examples) < count) {
    const Game game = random_game(variant, random);
    const MoveList moves = game.legal_moves();
    if (moves.size() < 2) continue;
    const float white = share(random);
    const bool has_policy = with_probability(random, 0.8);
    batch.examples.push_back({.variant = &variant,
                              .situation = random_situation(game, random),
                              .value = {white, (1 - white) / 4, 3 * (1 - white) / 4},
                              .length = 4 * share(random) - 2,
                              .future = game.position(),
                              .king_end = game.position().king,
                              .policy_begin = static_cast<std::uint32_t>(batch.shares.size()),
                              .policy_size = has_policy ? 2U : 0U});
    batch.shares.push_back({moves[0], 0.25F});
    batch.shares.push_back({moves[1 + random_index(random, moves.size() - 1)], 0.75F});
  }
  return batch;
}

void expect_near(const NamedTensors& got, const NamedTensors& expected, float tolerance) {
  ASSERT_EQ(got.size(), expected.size());
  for (const auto& [name, tensor] : expected) {
    const std::vector<float>& values = got.at(name).values;
    for (std::size_t i = 0; i < values.size(); ++i)
      ASSERT_NEAR(values[i], tensor.values[i], tolerance) << name << " at " << i;
  }
}

}  // namespace tablut
