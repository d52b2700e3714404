#include <gmock/gmock.h>

#include "tests/tools/experiments/balance/made_up_cells.h"
#include "tools/experiments/balance/people.h"
#include "tools/experiments/balance/remarks.h"
#include "tools/experiments/balance/report_page.h"
#include "tools/experiments/balance/summary_chart.h"
#include "tools/experiments/balance/wording.h"

namespace tablut {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

TEST(Conclusions, AComparisonOpensWithTheFairestAndSaysHowSureThatIs) {
  const BalanceReport report{.title = "Two",
                             .networks = "",
                             .options = {},
                             .variants = {findings_of({scored(level(16), 90)}, "armed"),
                                          findings_of({scored(level(16), 52)}, "plain")},
                             .planned_variants = 2};

  EXPECT_THAT(report_page(report),
              HasSubstr("</h1>\n<p class=\"answer\">“plain” came out the fairest: at 16 visits, "
                        "White scores 52% (42–62). It is fairer than the next, “armed”"));
  EXPECT_THAT(conclusion_of(std::vector{findings_of({scored(level(16), 55)}, "a"),
                                        findings_of({scored(level(16), 52)}, "b")}),
              HasSubstr("do not tell it from the next"));
}

TEST(Conclusions, MostlyDrawnGamesAreNotCalledFair) {
  const Findings drawn = findings_of({scored(level(16), 5, 90)}, "weak");
  const std::vector variants{drawn, findings_of({scored(level(16), 70)}, "strong")};

  EXPECT_EQ(rank_by_fairness(variants).order.front(), 1);
  EXPECT_THAT(conclusion_of(variants), StartsWith("“strong” came out the fairest of those that"));
  EXPECT_THAT(conclusion_of(std::vector{drawn, drawn}), HasSubstr("cannot say"));
  EXPECT_THAT(warnings_about(drawn), Contains(HasSubstr("90% of the games were drawn")));
}

TEST(Conclusions, OddsAreNamedOnlyWhereTheTableCrossesOnce) {
  const auto remarks = [](int even, int short_odds, int long_odds) {
    return remarks_on(
        findings_of({scored(level(64), even), scored({Purpose::kOdds, 16, 64}, short_odds),
                     scored({Purpose::kOdds, 4, 64}, long_odds)}));
  };

  EXPECT_THAT(remarks(90, 60, 40), Contains(HasSubstr("Black has about 8.0 times as many")));
  EXPECT_THAT(remarks(90, 45, 55), Contains(HasSubstr("crosses 50% and comes back")));
  EXPECT_THAT(remarks(90, 80, 70), Contains(HasSubstr("Black did not draw level")));
  EXPECT_THAT(remarks(53, 40, 20), Contains(HasSubstr("neither side clearly needs odds")));
}

TEST(Conclusions, NoPieceIsGivenAWorthBelowNothing) {
  Findings findings = findings_of({scored(level(16), 60)});
  findings.facts.guard = {.elo = 120, .interval = {80, 160}};
  findings.facts.soldier = {.elo = -37, .interval = {-70, -4}};

  EXPECT_THAT(remarks_on(findings), Contains("A guard is worth 120 Elo (80 to 160). These games "
                                             "cannot tell what a soldier is worth."));
}

TEST(Conclusions, AChallengersGainIsItsOwnSides) {
  const auto challenged = [](int before, int after, Side side) {
    return findings_of(
        {scored(level(16), before), scored({Purpose::kChallenge, 16, 16, 1, side}, after)});
  };
  const Findings missed = challenged(90, 60, Side::kBlack);
  const Findings sound = challenged(20, 22, Side::kWhite);

  EXPECT_NEAR(missed.challenge()->gain, 0.3, 1e-9);
  EXPECT_THAT(warnings_about(missed), Contains(HasSubstr("clearly better as Black")));
  EXPECT_NEAR(sound.challenge()->gain, 0.02, 1e-9);
  EXPECT_THAT(warnings_about(sound), Not(Contains(HasSubstr("challenger"))));
  EXPECT_THAT(warnings_about(challenged(40, 10, Side::kWhite)), Contains(HasSubstr("no test")));
}

TEST(Conclusions, NameTheStrengthNearestToPeople) {
  const auto played = [](const char* rules, int weak, int strong) {
    const Variant variant(load_rules(rules));
    return findings_of({scored(level(16), weak, 0, variant), scored(level(64), strong, 0, variant)},
                       rules, variant.rules());
  };
  // People score 49% and 18%. Their games of brainking were not counted.
  const std::vector variants{played("saami", 52, 30), played("ashton", 23, 5),
                             played("brainking", 99, 60)};

  EXPECT_THAT(conclusion_on_people(variants),
              HasSubstr("Over the 2 rule sets of which people's games were counted, the program "
                        "is nearest to them with 16 visits: 4.0 points away on average"));
}

TEST(Conclusions, EachOfPeoplesScoresIsFoundByItsRules) {
  for (const PeopleScore& score : people_scores())
    EXPECT_EQ(people_score(parse_description(score.rules))->rules, score.rules);
  EXPECT_FALSE(people_score(load_rules("corner")).has_value());
}

TEST(Conclusions, TheChartKeepsALongNameWhole) {
  const std::string svg = summary_chart(std::vector{findings_of(
      {scored(level(16), 50)}, "a name that is much too long for one line, to its very end")});

  EXPECT_THAT(svg, HasSubstr(">a name that is much too long <"));
  EXPECT_THAT(svg, HasSubstr("very end<"));
}

}  // namespace
}  // namespace tablut
