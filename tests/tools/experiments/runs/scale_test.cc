#include "tools/experiments/runs/scale.h"

#include <gmock/gmock.h>

#include <cmath>

#include "core/base/random.h"
#include "tools/experiments/runs/run_rater.h"

namespace tablut {
namespace {

constexpr int kVisits = 64;

/// A leads by `elo`, and White is worth 100.
MatchSummary match_of(double elo, int games, Random& random) {
  std::vector<MatchGame> played;
  for (int number = 0; number < games; ++number) {
    const bool white_wins =
        with_probability(random, score_of(100 + (number % 2 == 0 ? elo : -elo)));
    // No two games are alike.
    const std::vector<Move> moves{{1, 3}, {number % kSquareCount, number / kSquareCount}};
    played.push_back(
        {number, {white_wins ? Result::kWhite : Result::kBlack, Reason::kEscape}, moves, ""});
  }
  return summarise(played);
}

/// For a network that is as strong as the shipped one with `share` of its search.
Json placing_of(double share, int games, Random& random) {
  constexpr double kEloOfADoubling = 150;
  Ladder ladder;
  while (const std::optional<int> rung = next_rung(ladder, kVisits))
    ladder[*rung] = match_of(kEloOfADoubling * std::log2(share * kVisits / *rung), games, random);
  return placing_json(ladder, kVisits);
}

TEST(Scale, ItsIntervalsCoverTheTruth) {
  Random random(1);
  for (const double share : {0.2, 1.0, 3.0}) {
    int covered = 0;
    for (int trial = 0; trial < 400; ++trial) {
      const Json interval = placing_of(share, 40, random)["share_interval"];
      covered += interval.is_array() && interval[0] <= share && share <= interval[1] ? 1 : 0;
    }
    EXPECT_GT(covered, 370) << share;
  }
  EXPECT_NEAR(placing_of(0.2, 4000, random)["share"].get<double>(), 0.2, 0.01);
}

TEST(Scale, GivesOnlyABoundPastEitherEndAndNothingFromTooFewGames) {
  Random random(1);
  const Json weak = placing_of(1e-4, 100, random);
  const Json strong = placing_of(1e4, 100, random);

  EXPECT_EQ(weak["beyond"], "below");
  EXPECT_EQ(weak["share"], 1.0 / kVisits);
  EXPECT_EQ(strong["beyond"], "above");
  EXPECT_EQ(strong["share"], 16);
  EXPECT_TRUE(placing_json({{kVisits, match_of(0, 2, random)}}, kVisits)["share"].is_null());
}

TEST(Trend, HasLevelledOffOnlyIfALargeGainIsRuledOut) {
  Random random(1);
  const auto verdict = [&](double elo, int games) {
    return trend_json(match_of(elo, games, random), 200, 100)["verdict"];
  };

  EXPECT_EQ(verdict(100, 400), "improving");
  EXPECT_EQ(verdict(-5, 1000), "levelled off");
  EXPECT_EQ(verdict(-200, 400), "weaker");
  EXPECT_EQ(verdict(0, 10), "unclear");
}

}  // namespace
}  // namespace tablut
