#include "tools/analysis/analysis.h"

#include <gmock/gmock.h>

#include "tests/support/fake_evaluators.h"
#include "tests/support/games.h"

namespace tablut {
namespace {

Analysis analysis_of(const Game& game, std::uint32_t visits) {
  FakeEvaluator evaluator(count_material);
  return analyze(game, evaluator, {.visits = visits}, [] { return true; });
}

TEST(Analysis, LinesAreLegalAndProvenOnesEndInTheWin) {
  for_random_positions(60, [](Game& game) {
    const Analysis analysis = analysis_of(game, 1 + 10 * game.plies());
    ASSERT_FALSE(analysis.moves.empty());
    for (const MoveAnalysis& entry : analysis.moves) {
      ASSERT_EQ(entry.line.front(), entry.move);
      EXPECT_NEAR(entry.chances.white + entry.chances.draw + entry.chances.black, 1, 1e-4);
      Game played = game;
      for (const Move next : entry.line) played.play_checked(next);
      if (!entry.proof || entry.proof->result == Result::kDraw) continue;
      ASSERT_TRUE(played.over()) << game.position() << " " << entry.move;
      EXPECT_EQ(played.outcome()->result, entry.proof->result);
      EXPECT_LE(entry.line.size(), entry.proof->plies);
    }
  });
}

TEST(Analysis, MovesThatLoseAtOnceComeLast) {
  const Game game = game_from(brainking(), Side::kBlack, R"(
      7  . . . . . . b . .
      4  . . b . . . . . .
      3  . . K b . . . . .
      2  . . b . . . . . .
      1  b . . . . . . . .)");

  const Analysis analysis = analysis_of(game, 50);

  EXPECT_EQ(analysis.moves.back().proof, (Proof{Result::kWhite, 2}));
  EXPECT_THAT(analysis.moves.front().move.to(), testing::AnyOf(square_at(0, 2), square_at(1, 2)));
}

TEST(Analysis, AFinishedGameHasItsResultAndNoMoves) {
  const Analysis analysis = analysis_of(game_from(brainking(), "/9/9/K8/9/t8/9/9/9/9/ b"), 50);

  EXPECT_EQ(analysis.chances.white, 1);
  EXPECT_EQ(analysis.proof, (Proof{Result::kWhite, 0}));
  EXPECT_TRUE(analysis.moves.empty());
}

}  // namespace
}  // namespace tablut
