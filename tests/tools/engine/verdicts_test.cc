// Positions that a search with the shipped network can easily get wrong.
#include <gmock/gmock.h>

#include "core/game_text.h"
#include "core/notation.h"
#include "mcts/solver/solver.h"
#include "tests/support/forts.h"
#include "tests/support/games.h"
#include "tools/analysis/analysis_json.h"
#include "tools/engine/engine.h"

namespace tablut {
namespace {

constexpr std::string_view kDeepWin = "/3tt4/6T2/5t3/2t3t2/ttT5t/t2T2t2/5KTt1/5T3/3ttt3/ b";

class Verdicts : public testing::Test {
 protected:
  void SetUp() override {
#ifdef TABLUT_SANITIZED
    GTEST_SKIP() << "these searches are too long for a sanitizer";
#endif
  }

  static Analysis analyze(const Game& game, std::uint32_t visits, const Scope& scope = {}) {
    return Engine({.rules = game.variant().rules()}).analyze(game, {.visits = visits}, {}, scope);
  }
};

TEST_F(Verdicts, AFortLeavesBlackNoChance) {
  const Game game = game_from(brainking(), kFortPosition);

  const Analysis analysis = analyze(game, 800);

  EXPECT_EQ(analysis.chances.black, 0);
  EXPECT_EQ(analysis.chances.draw, 1);
  EXPECT_EQ(analysis_json(game, analysis)["fort"], "both");
  Game after = game;
  after.play(move("a7-a8"));
  EXPECT_EQ(analyze(after, 800).moves.front().move, move("d3-e3"));
}

TEST_F(Verdicts, ALongSearchProvesWhatTheSolverDoes) {
  Game game = game_from(variant("ashton"), kDeepWin);

  const Analysis analysis = analyze(game, 30'000);

  ASSERT_TRUE(analysis.proof);
  const std::vector<Move>& line = analysis.moves.front().line;
  EXPECT_LE(line.size(), analysis.proof->plies);
  for (const Move next : line) game.play_checked(next);
  EXPECT_EQ(game.outcome().value().result, analysis.proof->result);
}

TEST_F(Verdicts, AWinThatTheSolverProvedIsNeverLostSightOf) {
  Engine engine({.rules = load_rules("ashton")});
  Game game = game_from(variant("ashton"), kDeepWin);
  Analysis analysis = engine.analyze(game, {.visits = 30'000});

  while (!game.over()) {
    const Proof before = analysis.proof.value();
    game.play(analysis.moves.front().move);
    analysis = engine.analyze(game, {.visits = 2});
    ASSERT_TRUE(analysis.proof) << to_string(game.moves()) << ", after a win in " << before.plies;
    ASSERT_EQ(analysis.proof->result, before.result);
    ASSERT_LT(analysis.proof->plies, before.plies);
  }
}

TEST_F(Verdicts, ALostSidePlaysTheMoveThatLastsLongest) {
  const Analysis analysis = analyze(
      game_from(brainking(), "/t2tT4/2T2Tt2/t2K3t1/5T2t/t5T1t/1T6t/4T4/t3t4/1t1t1t3/ b"), 800);

  EXPECT_EQ(analysis.moves.front().move, move("a1-c1"));
  EXPECT_EQ(analysis.proof, (Proof{Result::kWhite, 8}));
  EXPECT_TRUE(analysis.exact);
}

TEST_F(Verdicts, AMoveWithALowPriorGetsAFairTest) {
  Game game(variant("saami"));
  play_move_list(game, "e4-d4");

  const Analysis analysis = analyze(game, 100'000, {.lines = 5});

  EXPECT_THAT(
      std::span(analysis.moves).first(5),
      testing::Contains(testing::AllOf(testing::Field(&MoveAnalysis::prior, testing::Lt(0.02F)),
                                       testing::Field(&MoveAnalysis::visits, testing::Gt(3000U)))));
}

}  // namespace
}  // namespace tablut
