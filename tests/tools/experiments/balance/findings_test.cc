#include "tools/experiments/balance/findings.h"

#include <gmock/gmock.h>

#include <numeric>

#include "tests/tools/experiments/balance/made_up_cells.h"
#include "tools/experiments/balance/measurer.h"
#include "tools/experiments/balance/remarks.h"
#include "tools/experiments/balance/report_data.h"
#include "tools/experiments/balance/report_page.h"
#include "tools/experiments/balance/wording.h"

namespace tablut {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

TEST(Balance, MirroredGamesAreOneAndGiveAWarning) {
  Random random(1);
  const Game game = random_playout(random, 10'000);
  std::vector<MatchGame> games;
  for (const Symmetry symmetry : Symmetry::all()) {
    MatchGame& image = games.emplace_back(record_of(game, Result::kWhite, Reason::kEscape));
    std::ranges::transform(image.moves, image.moves.begin(), symmetry);
  }

  const Findings findings = findings_of({cell_of(level(16), games)});

  EXPECT_EQ(findings.headline().white_score.games().distinct(), 1);
  EXPECT_THAT(verdict_of(findings), HasSubstr("do not show which side"));
  EXPECT_THAT(warnings_about(findings), Contains(HasSubstr("the 8 games hold 1 distinct")));
  EXPECT_EQ(findings.facts.first_moves.size(), 1);
  EXPECT_EQ(findings.facts.opening_bits, 0);
  const HeatMap& escapes = findings.facts.escapes;
  EXPECT_GE(escapes[game.position().king], 0.125);
  EXPECT_DOUBLE_EQ(std::accumulate(escapes.begin(), escapes.end(), 0.0), 1);
  EXPECT_EQ(findings.facts.guard, std::nullopt);
}

TEST(Balance, ThePlyCapIsKeptApartFromRealDraws) {
  Random random(1);
  const Findings findings = findings_of({cell_of(
      level(16), {record_of(random_playout(random, 4), Result::kDraw, Reason::kPlyLimit),
                  record_of(random_playout(random, 4), Result::kDraw, Reason::kRepetition)})});

  EXPECT_EQ(findings.headline().endings.real_draws, 1);
  EXPECT_THAT(warnings_about(findings),
              Contains(HasSubstr("50% of the games reached the ply cap")));
}

TEST(Balance, ATrendThatStillMovesGivesAWarning) {
  const auto warnings =
      warnings_about(findings_of({scored(level(16), 86), scored(level(64), 88),
                                  scored({Purpose::kTraining, 16, 16, 0.5}, 60)}));

  EXPECT_THAT(warnings, Contains("The score has not settled over training: it went from 60% at 1/2 "
                                 "of training to 86% at the end."));
  EXPECT_THAT(warnings, Not(Contains(HasSubstr("search strength"))));
}

TEST(Balance, TwoSmallStepsOneWayAreStillMovement) {
  const auto settled = [](int first) {
    return findings_of({scored(level(16), first), scored(level(64), 84), scored(level(256), 80)})
        .trend(Purpose::kStrength)
        .settled();
  };

  EXPECT_EQ(settled(88), false);
  EXPECT_EQ(settled(60), true);
}

TEST(Balance, ATrendOfFewGamesIsNotCalledSettled) {
  Random random(1);
  const MatchGame game = record_of(random_playout(random, 4), Result::kWhite);
  const Findings findings = findings_of({cell_of(level(16), {game}), cell_of(level(64), {game})});

  EXPECT_THAT(warnings_about(findings), Contains(HasSubstr("too few distinct games to tell")));
}

TEST(Balance, TheLevelOddsLieBetweenTheRungs) {
  const LevelOdds odds = *findings_of({scored(level(64), 10), scored({Purpose::kOdds, 64, 16}, 40),
                                       scored({Purpose::kOdds, 64, 4}, 60)})
                              .level_odds();

  EXPECT_EQ(odds.favourite, Side::kBlack);
  EXPECT_NEAR(*odds.ratio, 8, 1e-6);
  EXPECT_NEAR(*odds.low, 4, 0.2);
  EXPECT_NEAR(*odds.high, 16, 0.6);
  EXPECT_EQ(
      findings_of({scored(level(4), 90), scored({Purpose::kOdds, 1, 4}, 80)}).level_odds()->ratio,
      std::nullopt);
}

TEST(Balance, TheOddsGrowUntilTheFavouriteHasOneVisitAndTheOtherTheMost) {
  std::vector<std::pair<int, int>> rungs;
  for (const Pairing& rung : odds_ladder({}, Side::kWhite))
    rungs.emplace_back(rung.white_visits, rung.black_visits);

  EXPECT_EQ(rungs, (std::vector<std::pair<int, int>>{{16, 64}, {4, 64}, {1, 64}, {1, 256}}));
}

TEST(Balance, APieceThatDecidesGamesIsWorthMoreThanOneThatDoesNot) {
  Random random(1);
  std::vector<MatchGame> games(1500);
  for (MatchGame& record : games) {
    const Game game = random_playout(random, 60);
    const bool lost_a_guard = game.position().guards.count() < 8;
    record = record_of(
        game, with_probability(random, lost_a_guard ? 0.2 : 0.8) ? Result::kWhite : Result::kBlack);
  }

  const GameFacts facts(brainking(), cell_of(level(16), games), 12);

  EXPECT_GT(facts.guard->interval[0], 100);
  EXPECT_LT(facts.soldier->interval[0], 0);
  EXPECT_GT(facts.soldier->interval[1], 0);
}

TEST(Balance, RanksByFairnessAndByDecisiveness) {
  const std::vector variants{findings_of({scored(level(16), 90)}),
                             findings_of({scored(level(16), 30, 40)}),
                             findings_of({scored(level(16), 5, 10)})};

  const Ranking fairness = rank_by_fairness(variants);

  EXPECT_EQ(fairness.order.front(), 1);
  EXPECT_GT(fairness.ahead[1][0], 0.99);
  EXPECT_NEAR(fairness.ahead[0][2], 0.5, 0.1) << "90% and 10% are as unfair";
  EXPECT_THAT(rank_by_decisiveness(variants).order, testing::ElementsAre(0, 2, 1));
}

TEST(Balance, NamesStayTextInThePageAndTheCsv) {
  const BalanceReport report{.title = "<script>",
                             .networks = "<script>",
                             .options = {},
                             .variants = {findings_of({scored(level(16), 50)}, "=\"<script>\""),
                                          findings_of({scored(level(16), 70)})},
                             .planned_variants = 2};

  EXPECT_THAT(report_page(report), Not(HasSubstr("<script")));
  EXPECT_THAT(games_csv(report), HasSubstr("\n\"'=\"\"<script>\"\"\",\"brainking\",network,"));
}

}  // namespace
}  // namespace tablut
