#include <gmock/gmock.h>

#include <algorithm>
#include <memory>

#include "core/base/text.h"
#include "core/notation.h"
#include "core/tactics.h"
#include "mcts/gumbel.h"
#include "mcts/puct.h"
#include "tests/support/fake_evaluators.h"
#include "tests/support/forts.h"
#include "tests/support/games.h"

namespace tablut {
namespace {

/// What both searches promise.
class EitherSearch : public testing::TestWithParam<std::string> {
 protected:
  static Decision search(const Game& game, int visits, Evaluator&& evaluator = FakeEvaluator()) {
    std::unique_ptr<Player> player;
    if (GetParam() == "Gumbel") {
      player = std::make_unique<GumbelPlayer>(
          evaluator, GumbelOptions{.simulations = visits, .candidates = 256});
    } else {
      player = std::make_unique<PuctPlayer>(
          evaluator, PuctOptions{.visits = static_cast<std::uint32_t>(visits)});
    }
    player->new_game(game.plies());
    return decide(*player, game);
  }
};

INSTANTIATE_TEST_SUITE_P(Search, EitherSearch, testing::Values("Gumbel", "Puct"),
                         [](const auto& test) { return test.param; });

TEST_P(EitherSearch, WinsAtOnceIfItCanAndNeverLosesAtOnceIfItNeedNot) {
  for_random_positions(400, [](Game& game) {
    const Move chosen = search(game, 1 + game.plies() % 8).move;
    EXPECT_EQ(loses_at_once(game, chosen), every_move_loses_at_once(game)) << game.position();
    const bool could_win = wins_at_once(game);
    const Side side = game.mover();
    game.play_checked(chosen);
    EXPECT_EQ(wins_within(game, side, 0), could_win) << game.position();
    game.undo();
  });
}

TEST_P(EitherSearch, TakesEveryWinInThreeWithoutSearching) {
  int tried = 0;
  for (const std::vector<std::string>& row : read_table("tactics.tsv")) {
    if (row[1] != "3") continue;
    ++tried;
    EXPECT_THAT(split(row[2]),
                testing::Contains(to_string(search(game_from(brainking(), row[0]), 1).move)));
  }
  EXPECT_EQ(tried, 6);
}

TEST_P(EitherSearch, FollowsTheValues) {
  const Game game = game_from(brainking(), to_string(usual_layout()),
                              "e3-c3 a4-b4 e7-f7 a6-a7 c3-c4 i6-i7 f7-f8");

  const Decision decision = search(game, 400, FakeEvaluator(count_material));

  EXPECT_TRUE(Game(game).play(decision.move).captured.any()) << decision.move;
}

TEST_P(EitherSearch, RepeatsWhenLosingAndNotWhenWinning) {
  const Game game = game_from(brainking(), to_string(usual_layout()),
                              "e3-d3 a4-a3 d3-e3 a3-a4 e3-d3 a4-a3 d3-e3");
  const auto believing = [](float white) {
    return FakeEvaluator([=](const Position&) { return white; });
  };

  EXPECT_EQ(search(game, 400, believing(0.9F)).move, move("a3-a4"));
  EXPECT_NE(search(game, 400, believing(0.1F)).move, move("a3-a4"));
}

TEST_P(EitherSearch, StaysInAFortThatTheNetworkThinksLost) {
  const auto hopeless = [] { return FakeEvaluator([](const Position&) { return 0.01F; }); };
  const Decision decision = search(game_from(brainking(), kFortPosition, "a7-a8"), 400, hopeless());

  EXPECT_NEAR(decision.chances.black, 0, 1e-5);
  EXPECT_THAT(decision.move.to(), square_at(4, 2));
}

TEST(Puct, TakesADrawOnlyIfItIsWorthMoreThanPlayingOn) {
  const Game game = game_from(brainking(), to_string(usual_layout()),
                              "e3-d3 a4-a3 d3-e3 a3-a4 e3-d3 a4-a3 d3-e3");
  for (const float black : {0.4F, 0.6F}) {
    for (const float draw_score : {0.2F, 0.5F, 0.8F}) {
      FakeEvaluator evaluator([=](const Position&) { return 1 - black; });
      PuctPlayer player(evaluator, {.visits = 400, .draw_score = draw_score});

      EXPECT_EQ(decide(player, game).move == move("a3-a4"), draw_score > black)
          << black << " against " << draw_score;
    }
  }
}

TEST(Gumbel, SpendsItsSimulationsAndNoMore) {
  for (const int simulations : {1, 2, 7, 32, 100}) {
    FakeEvaluator evaluator;
    GumbelPlayer player(evaluator, {.simulations = simulations, .candidates = 16});
    decide(player, Game(brainking()));
    EXPECT_EQ(evaluator.queries, simulations + 1);
  }
}

TEST(Gumbel, WithNothingToLearnItPlaysAndTeachesThePrior) {
  const Move liked = move("e3-b3");
  // The other 55 moves share the other half.
  FakeEvaluator evaluator([](const Position&) { return 0.5F; },
                          [=](Move legal) { return legal == liked ? std::log(55.0F) : 0.0F; });
  GumbelPlayer player(evaluator, {.simulations = 8});
  int played = 0;
  for (int seed = 0; seed < 1000; ++seed) {
    player.new_game(seed);
    const Decision decision = decide(player, Game(brainking()));
    played += decision.move == liked ? 1 : 0;
    ASSERT_NEAR(std::ranges::find(decision.policy, liked, &MoveShare::move)->share, 0.5, 1e-4);
  }
  EXPECT_NEAR(played, 500, 50);
}

TEST(Gumbel, ATemperatureEvensThePriorAndACheapSearchMayGoWithoutNoise) {
  const Move liked = move("e3-b3");
  FakeEvaluator evaluator([](const Position&) { return 0.5F; },
                          [=](Move legal) { return legal == liked ? std::log(55.0F * 55) : 0.0F; });
  GumbelPlayer soft(evaluator, {.simulations = 8, .temperature = 2});
  GumbelPlayer calm(evaluator, {.cheap_share = 1, .cheap_noise = 0, .temperature = 10});

  const Decision decision = decide(soft, Game(brainking()));
  EXPECT_NEAR(std::ranges::find(decision.policy, liked, &MoveShare::move)->share, 0.5, 1e-4);
  for (int seed = 0; seed < 20; ++seed) {
    calm.new_game(seed);
    EXPECT_EQ(decide(calm, Game(brainking())).move, liked);
  }
}

TEST(Gumbel, ItsTargetIsADistributionOverMovesThatDoNotLoseAtOnce) {
  FakeEvaluator evaluator(count_material);
  GumbelPlayer player(evaluator, {.simulations = 12});
  for_random_positions(200, [&](Game& game) {
    const Decision decision = decide(player, game);
    float total = 0;
    for (const auto& [candidate, share] : decision.policy) {
      EXPECT_FALSE(loses_at_once(game, candidate));
      total += share;
    }
    const bool lost = decision.policy.empty();
    EXPECT_NEAR(lost ? 1 - decision.chances.score(game.mover()) : total, 1, 1e-4);
  });
}

TEST(Gumbel, ItsShareOfCheapSearchesSpendLittleAndTeachNoPolicy) {
  FakeEvaluator evaluator;
  GumbelPlayer player(evaluator, {.simulations = 12, .cheap_share = 0.75, .cheap_simulations = 3});
  int cheap = 0;
  for (int seed = 0; seed < 400; ++seed) {
    player.new_game(seed);
    evaluator.queries = 0;
    const bool teaches = !decide(player, Game(brainking())).policy.empty();
    ASSERT_EQ(evaluator.queries, teaches ? 13 : 4);
    cheap += teaches ? 0 : 1;
  }
  EXPECT_NEAR(cheap, 300, 30);
}

TEST(Gumbel, ACheapSearchWinsAtOnceIfItCanAndDoesNotGiveTheKingAway) {
  FakeEvaluator evaluator;
  GumbelPlayer player(evaluator, {.cheap_share = 1, .cheap_simulations = 1});
  for_random_positions(400, [&](Game& game) {
    const bool could_win = wins_at_once(game);
    const bool lost = every_move_loses_at_once(game);
    const Side side = game.mover();
    game.play_checked(decide(player, game).move);
    EXPECT_EQ(wins_within(game, side, 0), could_win) << game.position();
    EXPECT_TRUE(lost || game.over() || !king_decides(game.variant(), game.position()));
    game.undo();
  });
}

}  // namespace
}  // namespace tablut
