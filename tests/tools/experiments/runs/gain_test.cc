#include "tools/experiments/runs/gain.h"

#include <gmock/gmock.h>

namespace tablut {
namespace {

TEST(Gain, IsGivenWithItsIntervalAndClaimedOnlyWhenClear) {
  const auto gain = [](int wins, std::int64_t steps = 500) {
    const WinDrawLoss record{.wins = wins, .draws = 0, .losses = 50 - wins};
    return describe_gain(std::vector<RatedMatch>{{500, 0, record, record}}, 32, steps);
  };

  EXPECT_THAT(gain(40),
              testing::MatchesRegex("Training gained 2[0-9]{2} Elo .95% interval "
                                    "1[0-9]{2} to 3[0-9]{2}., at 32 visits. Against the "
                                    "network it began with, it won 80, drew 0 and lost 20."));
  EXPECT_THAT(gain(26), testing::StartsWith("Training shows no clear gain yet"));
  EXPECT_THAT(gain(10), testing::StartsWith("Training made the network weaker"));
  EXPECT_THAT(gain(40, 900), testing::StartsWith("Training up to step 500 of 900 gained"));
}

TEST(Gain, OfARunThatWasNotRatedIsNoNumber) {
  EXPECT_EQ(describe_gain({}, 1, 500),
            "This run has not been rated at 1 visit, so what training gained is not known.");
}

}  // namespace
}  // namespace tablut
