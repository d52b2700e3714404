#include "tools/arena/statistics.h"

#include <gmock/gmock.h>

#include "core/base/random.h"
#include "tools/arena/sprt.h"

namespace tablut {
namespace {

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
      PairCounts pairs{};
      for (int pair = 0; pair < 50; ++pair) ++pairs[half_points(as_white) + half_points(as_black)];
      const auto [low, high] = score_interval(pairs);
      covered += low <= truth && truth <= high ? 1 : 0;
    }
    EXPECT_NEAR(covered / 2000.0, 0.95, 0.02) << as_white << " " << as_black;
  }
}

TEST(ScoreInterval, IsNotAPointWhenEveryPairEndsAlike) {
  const Interval sweep = score_interval({0, 0, 0, 0, 10});
  EXPECT_NEAR(sweep[0], std::exp(-1.96 * 1.96 / 20), 1e-6);
  EXPECT_EQ(sweep[1], 1);
  EXPECT_LT(score_interval({0, 0, 10, 0, 0})[0], 0.45);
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
      while (!sprt.verdict())
        sprt.add_pair(half_points(score_of(truth) + 0.3) + half_points(score_of(truth) - 0.3));
      wrong += (sprt.verdict() == Sprt::Verdict::kHigher) != (truth > 0) ? 1 : 0;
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

}  // namespace
}  // namespace tablut
