#include "tools/experiments/fair/selection.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <random>
#include <utility>

#include "core/base/random.h"

namespace tablut {
namespace {

struct TrueResults {
  double white_score;
  double drawn = 0.1;
};

/// Plays as many games as a real search does. Each network has luck of its own, and less of it with
/// more training.
class SimulatedGround {
 public:
  SimulatedGround(std::vector<TrueResults> truths, Random& random)
      : truths_(std::move(truths)), random_(random) {}

  Merit screen(std::size_t candidate, int round) {
    screened_games += 200 << round;
    return Merit({network_games(candidate, 200 << round, 0.04 / (1 + round))});
  }

  std::vector<Merit> measure_afresh(std::span<const std::size_t> candidates) {
    std::vector<Merit> merits;
    for (const std::size_t candidate : candidates) {
      std::vector<std::vector<ScoredGame>> networks(3);
      for (std::vector<ScoredGame>& trials : networks) trials = network_games(candidate, 200, 0.02);
      merits.emplace_back(networks);
    }
    return merits;
  }

  Selection select(std::size_t finalists) {
    return select_fairest(truths_.size(), finalists,
                          std::bind_front(&SimulatedGround::screen, this),
                          std::bind_front(&SimulatedGround::measure_afresh, this));
  }

  int screened_games = 0;

 private:
  std::vector<ScoredGame> network_games(std::size_t candidate, int games, double luck) {
    const auto [score, drawn] = truths_[candidate];
    const double white =
        std::clamp(std::normal_distribution(score, luck)(random_) - drawn / 2, 0.0, 1 - drawn);
    std::discrete_distribution<int> half_points{1 - drawn - white, drawn, white};
    std::vector<ScoredGame> trials(games);
    for (ScoredGame& trial : trials) trial = {random_(), half_points(random_)};
    return trials;
  }

  std::vector<TrueResults> truths_;
  Random& random_;
};

TEST(FairSelection, FindsTheFairestOfFiftyAndNotTheOneThatDraws) {
  constexpr int kSearches = 100;
  constexpr std::size_t kFairest = 37;
  Random random(1);
  std::vector<TrueResults> truths(50);
  for (int i = 0; i < 50; ++i) truths[i] = {0.5 + (i % 2 == 0 ? 1 : -1) * (0.1 + 0.007 * i)};
  truths[kFairest] = {.white_score = 0.51};
  truths[11] = {.white_score = 0.5, .drawn = 0.7};

  int found = 0;
  for (int search = 0; search < kSearches; ++search) {
    SimulatedGround ground(truths, random);
    found += ground.select(3).finals.front().candidate == kFairest ? 1 : 0;
    EXPECT_LT(ground.screened_games, 50 * 800 * 6 / 10) << "far fewer than all at the last round's";
  }

  EXPECT_GE(found, 95);
}

TEST(FairSelection, TheFinalIntervalsCoverTheTruthThoughTheScreeningFlatters) {
  // All are equally unfair, so whichever goes on was lucky.
  constexpr double kTruth = 0.62;
  constexpr int kSearches = 300;
  Random random(2);
  int finalists = 0;
  int covered = 0;
  double screened = 0;
  double afresh = 0;
  for (int search = 0; search < kSearches; ++search) {
    SimulatedGround ground(std::vector<TrueResults>(9, {kTruth}), random);
    const Selection selection = ground.select(3);
    screened += selection.rounds.back().front().merit.white_score / kSearches;
    for (const auto& [candidate, merit] : selection.finals) {
      const auto [low, high] = merit.score_interval;
      ++finalists;
      covered += low <= kTruth && kTruth <= high ? 1 : 0;
      afresh += merit.white_score;
    }
  }

  EXPECT_GE(static_cast<double>(covered) / finalists, 0.95);
  EXPECT_NEAR(afresh / finalists, kTruth, 0.003);
  EXPECT_LT(screened, kTruth - 0.05);
}

TEST(FairSelection, TheRulesUnchangedAreAlwaysMeasuredAfresh) {
  Random random(3);
  SimulatedGround ground({{0.95}, {0.5}, {0.7}, {0.2}}, random);

  const Selection selection = ground.select(1);

  ASSERT_EQ(selection.finals.size(), 2);
  EXPECT_EQ(selection.finals[0].candidate, 1);
  EXPECT_EQ(selection.finals[0].merit.verdict(0.15), "fair");
  EXPECT_EQ(selection.finals[1].candidate, 0);
  EXPECT_EQ(selection.finals[1].merit.verdict(0.15), "unfair");
  EXPECT_THAT(round_sizes(50, 3), testing::ElementsAre(50, 17, 6));
}

}  // namespace
}  // namespace tablut
