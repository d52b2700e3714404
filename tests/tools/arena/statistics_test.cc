#include "tools/arena/statistics.h"

#include <gmock/gmock.h>

#include "core/base/random.h"
#include "core/symmetry.h"
#include "tools/arena/sprt.h"

namespace tablut {
namespace {

/// A scores so much in it. Its moves only tell it from other games.
MatchGame made_up_game(std::size_t number, int half_points, Random& random) {
  MatchGame game{static_cast<int>(number), {Result::kDraw, Reason::kNoMoves}, {}, ""};
  if (half_points != 1)
    game.outcome.result = win_for(half_points == 2 ? game.a_plays() : opponent(game.a_plays()));
  for (int ply = 0; ply < 4; ++ply)
    game.moves.emplace_back(random() % kSquareCount, random() % kSquareCount);
  return game;
}

TEST(Elo, FollowsTheLogisticCurveAndStaysFinite) {
  EXPECT_EQ(elo_of(0.5), 0);
  EXPECT_NEAR(elo_of(10.0 / 11), 400, 1e-9);
  EXPECT_EQ(elo_of(0), -elo_of(1));
  EXPECT_EQ(elo_of(1), 2000);
}

TEST(ScoreInterval, CoversTheTruthNineteenTimesInTwentyWithUnequalSides) {
  Random random(1);
  for (const auto& [as_white, as_black] :
       {std::pair(0.5, 0.5), std::pair(0.9, 0.2), std::pair(0.97, 0.7)}) {
    const auto half_points = [&](double score) {
      return (with_probability(random, score) ? 1 : 0) + (with_probability(random, score) ? 1 : 0);
    };
    const double truth = (as_white + as_black) / 2;
    int covered = 0;
    for (int match = 0; match < 2000; ++match) {
      ScoreSample pairs;
      for (int pair = 0; pair < 50; ++pair)
        pairs.add(pair, half_points(as_white) + half_points(as_black));
      const auto [low, high] = pairs.interval();
      covered += low <= truth && truth <= high ? 1 : 0;
    }
    EXPECT_NEAR(covered / 2000.0, 0.95, 0.02) << as_white << " " << as_black;
  }
}

TEST(ScoreInterval, IsNotAPointWhenEveryPairEndsAlike) {
  const auto ten_of = [](int quarters) {
    ScoreSample pairs;
    for (int pair = 0; pair < 10; ++pair) pairs.add(pair, quarters);
    return pairs.interval();
  };
  EXPECT_NEAR(ten_of(4)[0], std::exp(-1.959964 * 1.959964 / 20), 1e-6);
  EXPECT_EQ(ten_of(4)[1], 1);
  EXPECT_LT(ten_of(2)[0], 0.45);
}

TEST(Sprt, IsWrongAboutOneTimeInTwentyWithUnequalSides) {
  Random random(1);
  for (const double truth : {0.0, 40.0}) {
    // White scores 0.3 more than the mean and Black 0.3 less; a tenth of the games are drawn.
    const auto half_points = [&](double score) {
      if (with_probability(random, 0.1)) return 1;
      return with_probability(random, (score - 0.05) / 0.9) ? 2 : 0;
    };
    int wrong = 0;
    for (int match = 0; match < 600; ++match) {
      Sprt sprt(0, 40);
      for (std::vector<MatchGame> games; !sprt.accepted(); sprt.follow(games)) {
        const double edge = games.size() % 2 == 0 ? 0.3 : -0.3;
        games.push_back(made_up_game(games.size(), half_points(score_of(truth) + edge), random));
      }
      wrong += (sprt.accepted() == Sprt::Hypothesis::kHigher) != (truth > 0) ? 1 : 0;
    }
    EXPECT_NEAR(wrong / 600.0, 0.045, 0.025) << truth;
  }
}

TEST(Summary, CountsByColourAndDoesNotTrustRepeatedGames) {
  const auto white_wins_all = [](int games, bool alike) {
    std::vector<MatchGame> played;
    played.reserve(games);
    for (int number = 0; number < games; ++number) {
      played.push_back(
          {number, {Result::kWhite, Reason::kEscape}, {Move(alike ? 0 : number, 0)}, ""});
    }
    return summarise(played);
  };
  const MatchSummary varied = white_wins_all(80, false);
  const MatchSummary repeated = white_wins_all(80, true);

  EXPECT_EQ(varied.score, 0.5);
  EXPECT_EQ(varied.as_white.wins, 40);
  EXPECT_EQ(varied.as_black.losses, 40);
  EXPECT_GT(varied.score_interval[0], 0.45);
  EXPECT_EQ(repeated.distinct_games, 2);
  EXPECT_EQ(repeated.score_interval, white_wins_all(2, true).score_interval);
}

TEST(Repeats, EvenMirroredAddNothingToAMatchsIntervalOrToItsTest) {
  Random random(1);
  std::vector<MatchGame> once;
  while (once.size() < 20)
    once.push_back(made_up_game(once.size(), static_cast<int>(random() % 3), random));
  std::vector<MatchGame> mirrored;
  for (const Symmetry symmetry : Symmetry::all()) {
    for (MatchGame game : once) {
      std::ranges::transform(game.moves, game.moves.begin(), symmetry);
      mirrored.push_back(game);
    }
  }
  Sprt short_test(0, 10);
  Sprt long_test(0, 10);
  short_test.follow(once);
  long_test.follow(mirrored);

  EXPECT_EQ(summarise(mirrored).effective_games, 20);
  EXPECT_EQ(summarise(mirrored).score_interval, summarise(once).score_interval);
  EXPECT_DOUBLE_EQ(long_test.evidence(), short_test.evidence());
}

}  // namespace
}  // namespace tablut
