#include <gmock/gmock.h>

#include <thread>

#include "models/cpu_evaluator.h"
#include "tests/support/games.h"

namespace tablut {
namespace {

std::vector<float> white_chances(Evaluator& evaluator) {
  Random random(1);
  std::vector<Query> queries(9);
  std::vector<Query*> batch;
  for (Query& query : queries) {
    const Game game = random_game(brainking(), random);
    query.ask(game, game.legal_moves());
    batch.push_back(&query);
  }
  evaluator.submit(batch).get();
  std::vector<float> chances(queries.size());
  std::ranges::transform(queries, chances.begin(),
                         [](const Query& one) { return one.chances.white; });
  return chances;
}

TEST(CpuEvaluator, GivesTheSameAnswersWhenThreadsShareSplitAndReloadIt) {
  const Weights weights = random_weights({.blocks = 1, .channels = 16, .value_hidden = 8}, 1);
  CpuEvaluator alone(brainking(), weights, /*threads=*/1);
  CpuEvaluator shared(brainking(), weights, /*threads=*/3);
  const std::vector<float> expected = white_chances(alone);

  std::vector<std::jthread> threads(4);
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      for (int round = 0; round < 10; ++round) {
        EXPECT_THAT(white_chances(shared), testing::Pointwise(testing::FloatNear(1e-5F), expected));
        shared.load(weights);
      }
    });
  }
}

}  // namespace
}  // namespace tablut
