#include "mcts/untried_moves.h"

#include <gmock/gmock.h>

#include <cmath>
#include <map>

#include "tests/support/games.h"

namespace tablut {
namespace {

TEST(UntriedMoves, ComeOutOnceEachBestFirstWithTheirPriors) {
  Random random(1);
  for_random_positions(40, [&](Game& game) {
    const MoveList moves = game.legal_moves();
    std::vector<float> logits;
    std::map<Move, float> weights;
    float total = 0;
    for (const Move move : moves) {
      logits.push_back(std::uniform_real_distribution<float>(-5, 9)(random));
      total += weights[move] = std::exp(logits.back());
    }
    UntriedMoves::Bytes bytes;
    UntriedMoves untried(moves, logits.data(), bytes);

    for (float last = 1.001F; !untried.empty();) {
      const auto [move, prior] = untried.take_best(bytes.data());
      ASSERT_LE(prior, std::exchange(last, prior));
      ASSERT_NEAR(prior * total / weights.at(move), 1, 0.065);
      weights.erase(move);
    }
    EXPECT_THAT(weights, testing::IsEmpty());
  });
}

TEST(UntriedMoves, NoneIsLostHoweverUnlikely) {
  const MoveList moves = Game(brainking()).legal_moves();
  std::vector<float> logits(moves.size(), -1e30F);
  logits[7] = 1e30F;
  UntriedMoves::Bytes bytes;
  UntriedMoves untried(moves, logits.data(), bytes);

  EXPECT_EQ(untried.take_best(bytes.data()).move, moves[7]);
  for (std::size_t i = 1; i < moves.size(); ++i)
    EXPECT_GT(untried.take_best(bytes.data()).share, 0);
  EXPECT_TRUE(untried.empty());
}

}  // namespace
}  // namespace tablut
