#include <gmock/gmock.h>

#include "tools/experiments/runs/run_rater.h"

namespace tablut {
namespace {

TEST(Gain, IsGivenWithItsIntervalAndClaimedOnlyWhenClear) {
  const auto gain = [](int wins, std::int64_t steps = 500, double weight = 1) -> std::string {
    const WinDrawLoss results{.wins = wins, .draws = 0, .losses = 50 - wins};
    return ratings_json(std::vector<RatedMatch>{{500, 0, results, results, weight}}, 32,
                        steps)["conclusion"];
  };

  EXPECT_THAT(gain(40),
              testing::MatchesRegex("Training gained 2[0-9]{2} Elo .95% interval "
                                    "1[0-9]{2} to 3[0-9]{2}., at 32 visits. Against the "
                                    "network it began with, it won 80, drew 0 and lost 20."));
  EXPECT_THAT(gain(26), testing::StartsWith("Training shows no clear gain yet"));
  EXPECT_THAT(gain(40, 500, 0.05), testing::StartsWith("Training shows no clear gain yet"))
      << "games that repeat count for less";
  EXPECT_THAT(gain(10), testing::StartsWith("Training made the network weaker"));
  EXPECT_THAT(gain(40, 900), testing::StartsWith("Training up to step 500 of 900 gained"));
}

TEST(Gain, OfARunThatWasNotRatedIsNoNumber) {
  EXPECT_EQ(ratings_json({}, 1, 500)["conclusion"],
            "This run has not been rated at 1 visit, so what training gained is not known.");
}

}  // namespace
}  // namespace tablut
