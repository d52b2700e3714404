#include "tools/arena/estimate.h"

#include <gmock/gmock.h>

#include <cmath>

#include "core/base/random.h"

namespace tablut {
namespace {

using testing::AllOf;
using testing::Ge;
using testing::Le;

/// A player that chooses among lines of very unequal popularity. Each line has one result, drawn
/// so that `score` is expected.
std::vector<ScoredGame> simulated_games(double score, int games, Random& random) {
  constexpr int kLines = 400;
  const double draws = 0.3 * std::min(score, 1 - score);
  std::discrete_distribution<int> result{1 - score - draws / 2, draws, score - draws / 2};
  std::vector<double> popularity;
  std::vector<ScoredGame> lines;
  for (int i = 0; i < kLines; ++i) {
    popularity.push_back(1.0 / (i + 3));
    lines.push_back({random(), result(random)});
  }
  std::discrete_distribution<int> choice(popularity.begin(), popularity.end());
  std::vector<ScoredGame> trials(games);
  for (ScoredGame& trial : trials) trial = lines[choice(random)];
  return trials;
}

/// Each network's own score lies about the truth with the deviation `spread`.
double coverage(double truth, int networks, double spread) {
  constexpr int kStudies = 2000;
  Random random(7);
  int covered = 0;
  for (int study = 0; study < kStudies; ++study) {
    std::vector<std::vector<ScoredGame>> trials(networks);
    for (std::vector<ScoredGame>& one : trials) {
      const double score = truth + spread * std::normal_distribution()(random);
      one = simulated_games(std::clamp(score, 0.0, 1.0), 300, random);
    }
    const Estimate estimate(trials);
    EXPECT_LT(estimate.games().distinct(), 0.6 * 300 * networks);
    covered += estimate.interval()[0] <= truth && truth <= estimate.interval()[1] ? 1 : 0;
  }
  return static_cast<double>(covered) / kStudies;
}

Estimate estimate_of(const std::vector<ScoredGame>& trials) {
  return Estimate(GamesByNetwork{trials});
}

std::vector<ScoredGame> distinct_games(int wins, int losses) {
  std::vector<ScoredGame> trials(wins + losses);
  for (int i = 0; i < wins + losses; ++i) trials[i] = {mix(wins, i), i < wins ? 2 : 0};
  return trials;
}

TEST(Estimate, CoversTheTruthThoughManyGamesRepeat) {
  for (const double truth : {0.5, 0.7, 0.9, 0.2})
    EXPECT_THAT(coverage(truth, 1, 0), AllOf(Ge(0.93), Le(0.97))) << truth;
}

TEST(Estimate, CoversTheTruthThoughTrainingVaries) {
  for (const int networks : {2, 3, 5})
    EXPECT_THAT(coverage(0.6, networks, 0.12), AllOf(Ge(0.93), Le(0.97))) << networks;
}

TEST(Estimate, ErrsOnTheWideSideWhenTrainingDoesNotVary) {
  EXPECT_THAT(coverage(0.6, 3, 0), AllOf(Ge(0.95), Le(0.995)));
}

TEST(Estimate, IdenticalGamesCountAsOne) {
  const Estimate estimate = estimate_of(std::vector<ScoredGame>(1000, {1, 2}));

  EXPECT_EQ(estimate.mean(), 1);
  EXPECT_EQ(estimate.games().effective_size(), 1);
  EXPECT_LT(estimate.interval()[0], 0.2);
}

TEST(Estimate, UsesStudentsTOverNetworks) {
  const Estimate estimate(
      std::vector{distinct_games(480, 520), distinct_games(500, 500), distinct_games(580, 420)});

  // The scores' deviation is 0.0529, and tables give 4.303 for two degrees of freedom.
  EXPECT_NEAR(estimate.interval()[1], 0.52 + 4.303 * 0.05292 / std::sqrt(3), 1e-4);
  EXPECT_NEAR(estimate.games().interval()[1], 0.52 + 1.96 * std::sqrt(0.52 * 0.48 / 3000), 1e-4);
}

TEST(Estimate, ComparesAsTheNormalApproximationDoes) {
  const std::vector<double> lower = estimate_of(distinct_games(500, 500)).plausible_values();
  const std::vector<double> higher = estimate_of(distinct_games(522, 478)).plausible_values();

  // The gap is 0.98 standard deviations of the difference.
  EXPECT_NEAR(probability_below(lower, higher), 0.837, 0.005);
  EXPECT_EQ(probability_below(lower, lower), 0.5);
}

TEST(Contrasts, TheirIntervalsHoldTheTruthNineteenTimesInTwenty) {
  Random random(1);
  std::normal_distribution<double> luck(0, 70);
  int held = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    std::vector<double> elos{0, 0, 0, 50, 50, 50, -20, -20, -20};
    for (double& elo : elos) elo += luck(random);
    const Interval interval = contrasts_with_first(elos, 3, 0)[1].interval.value();
    held += interval[0] <= 50 && 50 <= interval[1] ? 1 : 0;
  }

  EXPECT_NEAR(held, 1900, 30);
  EXPECT_FALSE(contrasts_with_first(std::vector{0.0, 50.0}, 1, 0)[1].interval);
}

TEST(Contrasts, SeedsThatTieStillLeaveTheLuckOfTheGames) {
  const std::vector<double> elos{0, 0, 0, 0, 50, 50, 50, 50};

  EXPECT_EQ(contrasts_with_first(elos, 4, 120)[1].interval, (Interval{-10, 110}));
}

}  // namespace
}  // namespace tablut
