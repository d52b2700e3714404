#include "tools/experiments/balance/estimate.h"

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
std::vector<Trial> simulated_games(double score, int games, Random& random) {
  constexpr int kLines = 400;
  const double draws = 0.3 * std::min(score, 1 - score);
  std::discrete_distribution<int> result{1 - score - draws / 2, draws, score - draws / 2};
  std::vector<double> popularity;
  std::vector<Trial> lines;
  for (int i = 0; i < kLines; ++i) {
    popularity.push_back(1.0 / (i + 3));
    lines.push_back({random(), result(random)});
  }
  std::discrete_distribution<int> choice(popularity.begin(), popularity.end());
  std::vector<Trial> trials(games);
  for (Trial& trial : trials) trial = lines[choice(random)];
  return trials;
}

/// Each network's own score lies about the truth with the deviation `spread`.
double coverage(double truth, int networks, double spread) {
  constexpr int kStudies = 2000;
  Random random(7);
  int covered = 0;
  for (int study = 0; study < kStudies; ++study) {
    std::vector<std::vector<Trial>> trials(networks);
    for (std::vector<Trial>& one : trials) {
      const double score = truth + spread * std::normal_distribution()(random);
      one = simulated_games(std::clamp(score, 0.0, 1.0), 300, random);
    }
    const Estimate estimate(trials);
    EXPECT_LT(estimate.distinct(), 0.6 * 300 * networks);
    covered += estimate.interval()[0] <= truth && truth <= estimate.interval()[1] ? 1 : 0;
  }
  return static_cast<double>(covered) / kStudies;
}

Estimate estimate_of(const std::vector<Trial>& trials) { return Estimate({&trials, 1}); }

std::vector<Trial> distinct_games(int wins, int losses) {
  std::vector<Trial> trials(wins + losses);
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
  const Estimate estimate = estimate_of(std::vector<Trial>(1000, {1, 2}));

  EXPECT_EQ(estimate.mean(), 1);
  EXPECT_EQ(estimate.effective_games(), 1);
  EXPECT_LT(estimate.interval()[0], 0.2);
}

TEST(Estimate, UsesStudentsTOverNetworks) {
  const Estimate estimate(
      std::vector{distinct_games(480, 520), distinct_games(500, 500), distinct_games(580, 420)});

  // The scores' deviation is 0.0529, and tables give 4.303 for two degrees of freedom.
  EXPECT_NEAR(estimate.interval()[1], 0.52 + 4.303 * 0.05292 / std::sqrt(3), 1e-4);
  EXPECT_NEAR(estimate.games_interval()[1], 0.52 + 1.96 * std::sqrt(0.52 * 0.48 / 3000), 1e-4);
}

TEST(Estimate, ComparesAsTheNormalApproximationDoes) {
  const std::vector<double> lower = estimate_of(distinct_games(500, 500)).plausible_values();
  const std::vector<double> higher = estimate_of(distinct_games(522, 478)).plausible_values();

  // The gap is 0.98 standard deviations of the difference.
  EXPECT_NEAR(probability_below(lower, higher), 0.837, 0.005);
  EXPECT_EQ(probability_below(lower, lower), 0.5);
}

}  // namespace
}  // namespace tablut
