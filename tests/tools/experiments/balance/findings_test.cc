#include "tools/experiments/balance/findings.h"

#include <gmock/gmock.h>

#include "core/notation.h"
#include "core/symmetry.h"
#include "tests/tools/experiments/balance/made_up_cells.h"
#include "tools/experiments/balance/measurer.h"
#include "tools/report/render.h"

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

  const Json entry = entry_of({cell_of(level(16), games)});

  EXPECT_THAT(entry["verdict"].get<std::string>(), HasSubstr("do not show which side"));
  EXPECT_THAT(sentences(entry["warnings"]), Contains(HasSubstr("the 8 games hold 1 distinct")));
  EXPECT_EQ(entry["first_moves"].size(), 1);
  EXPECT_EQ(entry["opening_bits"], 0);
  EXPECT_GE(entry["escapes"].at(square_name(game.position().king)), 0.125);
  double total = 0;
  for (const double share : entry["escapes"]) total += share;
  EXPECT_DOUBLE_EQ(total, 1);
  EXPECT_TRUE(entry["guard"].is_null());
}

TEST(Balance, ThePlyCapIsKeptApartFromRealDraws) {
  Random random(1);
  const Json entry = entry_of({cell_of(
      level(16), {record_of(random_playout(random, 4), Result::kDraw, Reason::kPlyLimit),
                  record_of(random_playout(random, 4), Result::kDraw, Reason::kRepetition)})});

  EXPECT_EQ(entry["headline"]["real_draws"], 1);
  EXPECT_THAT(sentences(entry["warnings"]),
              Contains(HasSubstr("50% of the games reached the ply cap")));
}

TEST(Balance, ATrendThatStillMovesGivesAWarning) {
  const auto warnings =
      sentences(entry_of({scored(level(16), 86), scored(level(64), 88),
                          scored({Purpose::kTraining, 16, 16, 0.5}, 60)})["warnings"]);

  EXPECT_THAT(warnings,
              Contains("The score has not settled over training: it went from 60% at 1/2 "
                       "of training, 16 visits to 86% at the end of training, 16 visits."));
  EXPECT_THAT(warnings, Not(Contains(HasSubstr("search strength"))));
}

TEST(Balance, TwoSmallStepsOneWayAreStillMovement) {
  const auto settled = [](int first) {
    return findings_of({scored(level(16), first), scored(level(64), 84), scored(level(256), 80)})
        .settled(Purpose::kStrength);
  };

  EXPECT_EQ(settled(88), false);
  EXPECT_EQ(settled(60), true);
}

TEST(Balance, ATrendOfFewGamesIsNotCalledSettled) {
  Random random(1);
  const MatchGame game = record_of(random_playout(random, 4), Result::kWhite);
  const Json entry = entry_of({cell_of(level(16), {game}), cell_of(level(64), {game})});

  EXPECT_THAT(sentences(entry["warnings"]), Contains(HasSubstr("too few distinct games to tell")));
}

TEST(Balance, TheLevelOddsLieBetweenTheRungs) {
  const Json odds = entry_of({scored(level(64), 10), scored({Purpose::kOdds, 64, 16}, 40),
                              scored({Purpose::kOdds, 64, 4}, 60)})["level_odds"];
  const Json never = entry_of({scored(level(4), 90), scored({Purpose::kOdds, 1, 4}, 80)});

  EXPECT_EQ(odds["favourite"], "black");
  EXPECT_NEAR(odds["ratio"], 8, 1e-6);
  EXPECT_NEAR(odds["interval"][0], 4, 0.2);
  EXPECT_NEAR(odds["interval"][1], 16, 0.6);
  EXPECT_TRUE(never["level_odds"]["ratio"].is_null());
}

TEST(Balance, TheOddsGrowUntilTheFavouriteHasOneVisitAndTheOtherTheMost) {
  std::vector<std::pair<int, int>> rungs;
  for (const Conditions& rung : odds_ladder({}, Side::kWhite))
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

  const Json entry = entry_of({cell_of(level(16), games)});

  EXPECT_GT(entry["guard"]["interval"][0], 100);
  EXPECT_LT(entry["soldier"]["interval"][0], 0);
  EXPECT_GT(entry["soldier"]["interval"][1], 0);
}

TEST(Balance, RanksByFairnessAndByDecisiveness) {
  const Json report =
      report_of({findings_of({scored(level(16), 90)}), findings_of({scored(level(16), 30, 40)}),
                 findings_of({scored(level(16), 5, 10)})})
          .json();

  const Json& ahead = report["fairness"]["probability_ahead"];
  EXPECT_EQ(report["fairness"]["order"][0], 1);
  EXPECT_GT(ahead[1][0], 0.99);
  EXPECT_NEAR(ahead[0][2], 0.5, 0.1) << "90% and 10% are as unfair";
  EXPECT_EQ(report["decisiveness"]["order"], Json({0, 2, 1}));
}

TEST(Balance, NamesStayTextInThePageTheChartAndTheCsv) {
  BalanceReport report = report_of({findings_of({scored(level(16), 50)}, "=\"<script>\""),
                                    findings_of({scored(level(16), 70)}, "a | {{ seed }}")});
  report.title = report.networks = "<script>";
  report.notes = {"<script>"};

  const std::string page = render("balance.html", report.json());

  EXPECT_THAT(page, Not(HasSubstr("<script")));
  EXPECT_THAT(page, HasSubstr(">a | {{ seed }}</td>"));
  EXPECT_THAT(render("summary.svg", report.json()), Not(HasSubstr("<script")));
  EXPECT_THAT(report.csv(), HasSubstr("\n\"'=\"\"<script>\"\"\",\"brainking\",network,"));
}

}  // namespace
}  // namespace tablut
