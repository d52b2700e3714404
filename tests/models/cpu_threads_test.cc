#include <gmock/gmock.h>

#include <thread>

#include "mcts/splitting_evaluator.h"
#include "models/families.h"
#include "models/table/cpu_learner.h"
#include "tests/models/specimens.h"
#include "tests/support/architectures.h"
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

TEST(CpuEvaluators, GiveTheSameAnswersWhenThreadsShareSplitAndReloadThem) {
  for (const Architecture& architecture : {conv_of(1, 16, 8), table_of(16, 1)}) {
    const Weights weights = random_weights(architecture, 1);
    const auto shared = make_evaluator(brainking(), weights, Device());
    const std::vector<float> expected =
        white_chances(*make_evaluator(brainking(), weights, Device()));

    std::vector<std::jthread> threads(4);
    for (std::jthread& thread : threads) {
      thread = std::jthread([&] {
        for (int round = 0; round < 10; ++round) {
          SplittingEvaluator split(*shared, 1 + round % 3);
          EXPECT_THAT(white_chances(split),
                      testing::Pointwise(testing::FloatNear(1e-5F), expected));
          shared->load(weights);
        }
      });
    }
  }
}

TEST(TableLearner, TakesTheSameStepsOnAnyNumberOfThreads) {
  const auto trained = [](int threads) {
    const auto learner = table::make_cpu_learner(
        checkpoint_of(brainking(), lively_weights(table_of(16, 1), 1)), {.batch = 50}, threads);
    for (int step = 0; step < 3; ++step) learner->step(random_batch(brainking(), 50, step), 0.001);
    return learner->weights().tensors;
  };

  expect_near(trained(3), trained(1), 1e-4F);
}

}  // namespace
}  // namespace tablut
