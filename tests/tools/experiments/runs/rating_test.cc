#include <gmock/gmock.h>

#include "core/base/random.h"
#include "tools/arena/rating_fit.h"
#include "tools/experiments/runs/run_rater.h"

namespace tablut {
namespace {

constexpr double kAdvantage = 200;

/// Each of the players meets the two before it. They are as strong as given, with each colour.
std::vector<RatedMatch> simulate(const std::vector<double>& as_white,
                                 const std::vector<double>& as_black, int pairs, Random& random) {
  const auto white_wins = [&](std::size_t white, std::size_t black) {
    return std::binomial_distribution(
        pairs, score_of(as_white[white] - as_black[black] + kAdvantage))(random);
  };
  std::vector<RatedMatch> matches;
  for (int one = 1; one < std::ssize(as_white); ++one) {
    for (int other = std::max(0, one - 2); other < one; ++other) {
      const int won = white_wins(one, other);
      const int lost = white_wins(other, one);
      matches.push_back({one, other, {won, 0, pairs - won}, {pairs - lost, 0, lost}});
    }
  }
  return matches;
}

TEST(Ratings, RecoverEachColourAndTheAdvantage) {
  Random random(1);
  const std::vector<double> white{0, 200, 300, 350};
  const std::vector<double> black{0, 0, 150, 400};

  const RatingTable by_colour = fit_ratings(simulate(white, black, 100'000, random));
  const RatingTable alike = fit_ratings(simulate(white, white, 100'000, random));

  EXPECT_NEAR(alike.white_advantage, kAdvantage, 5);
  for (std::size_t i = 0; i < white.size(); ++i) {
    EXPECT_NEAR(alike.ratings[i].elo, white[i], 5);
    EXPECT_NEAR(by_colour.ratings[i].white_elo, white[i], 12);
    EXPECT_NEAR(by_colour.ratings[i].black_elo, black[i], 12);
  }
}

TEST(Ratings, TheirIntervalsCoverTheTruth) {
  Random random(1);
  const std::vector<double> truth{0, 150, 250, 300, 320};
  int covered = 0;
  for (int run = 0; run < 1000; ++run) {
    const auto [low, high] =
        fit_ratings(simulate(truth, truth, 50, random)).ratings.back().interval;
    covered += low <= truth.back() && truth.back() <= high ? 1 : 0;
  }
  EXPECT_NEAR(covered, 950, 20);
}

TEST(Ratings, ASweepGivesAFiniteRatingAndAWideInterval) {
  const Rating winner =
      fit_ratings(std::vector<RatedMatch>{{9, 0, {20, 0, 0}, {20, 0, 0}}}).ratings[1];

  EXPECT_THAT(winner.elo, testing::AllOf(testing::Gt(500), testing::Lt(1500)));
  EXPECT_GT(winner.interval[1] - winner.interval[0], 1000);
}

TEST(Ratings, CheckpointsAreSpreadOut) {
  EXPECT_THAT(spread_out({0, 1, 2, 4, 8, 50, 95, 98, 100}, 2), testing::ElementsAre(50, 100));
  EXPECT_THAT(spread_out({0, 7}, 5), testing::ElementsAre(7));
  EXPECT_THAT(spread_out({0}, 5), testing::IsEmpty());
}

}  // namespace
}  // namespace tablut
