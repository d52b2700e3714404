#include <gmock/gmock.h>

#include "core/base/builtin.h"
#include "core/base/toml_entries.h"
#include "tests/tools/experiments/balance/made_up_cells.h"
#include "tools/experiments/balance/people.h"
#include "tools/report/render.h"

namespace tablut {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

std::string conclusion_of(const std::vector<Findings>& variants) {
  return report_of(variants).json()["conclusion"];
}

TEST(Conclusions, AComparisonOpensWithTheFairestAndSaysHowSureThatIs) {
  const BalanceReport report = report_of({findings_of({scored(level(16), 90)}, "armed"),
                                          findings_of({scored(level(16), 52)}, "plain")});

  EXPECT_THAT(render("balance.html", report.json()),
              HasSubstr("</h1>\n<p class=\"answer\">“plain” came out the fairest: at 16 visits, "
                        "White scores 52% (42–62). It is fairer than the next, “armed”"));
  EXPECT_THAT(conclusion_of({findings_of({scored(level(16), 55)}, "a"),
                             findings_of({scored(level(16), 52)}, "b")}),
              HasSubstr("do not tell it from the next"));
}

TEST(Conclusions, NameNoFairestOfWhichLittleIsKnown) {
  Random random(1);
  const Cell few = cell_of(level(16), {record_of(random_playout(random, 6), Result::kWhite),
                                       record_of(random_playout(random, 6), Result::kBlack)});

  EXPECT_THAT(conclusion_of({findings_of({few}, "a"), findings_of({scored(level(16), 90)}, "b")}),
              StartsWith("These games cannot say which variant is the fairest."));
}

TEST(Conclusions, OpenWithWhatIsUnfinishedAndCarryTheStrongestCaveats) {
  BalanceReport report = report_of({findings_of({scored(level(16), 90)}, "armed")});
  report.planned_variants = 3;
  report.variants[0].borrowed_from = "saami";
  const Json json = report.json();

  EXPECT_THAT(json["conclusion"].get<std::string>(),
              StartsWith("Unfinished, with 1 of 3 variants. “armed”: White is favoured."));
  for (const std::string& text :
       {json["conclusion"].dump(), json["warnings"].dump(), render("summary.svg", json)}) {
    EXPECT_THAT(text, testing::AllOf(HasSubstr("other rules"), HasSubstr("One network")));
  }
}

TEST(Conclusions, SayWhereTheScoreIsHeadingOrThatTheyCannotTell) {
  const auto heading = [](int weak, int middle, int strong) {
    return entry_of({scored(level(16), weak), scored(level(64), middle),
                     scored(level(256), strong)})["heading"]["verdict"];
  };

  EXPECT_EQ(heading(50, 70, 85), "white");
  EXPECT_EQ(heading(50, 30, 28), "black");
  EXPECT_EQ(heading(99, 99, 99), "steady");
  EXPECT_EQ(heading(50, 55, 58), "unclear");
  EXPECT_EQ(heading(40, 95, 65), "unclear");
}

TEST(Conclusions, NameNoStrengthNearestToPeopleIfThereIsJustOne) {
  const Cell only = scored(level(16), 60, 0, variant("saami"));

  const Json json = report_of({findings_of({only}, "saami", load_rules("saami"))}).json();

  EXPECT_THAT(render("balance.html", json), Not(HasSubstr("nearest")));
}

TEST(Conclusions, MostlyDrawnGamesAreNotCalledFair) {
  const Findings drawn = findings_of({scored(level(16), 5, 90)}, "weak");

  EXPECT_THAT(conclusion_of({drawn, findings_of({scored(level(16), 70)}, "strong")}),
              StartsWith("“strong” came out the fairest of those that"));
  EXPECT_THAT(conclusion_of({drawn, drawn}), HasSubstr("cannot say"));
  EXPECT_THAT(sentences(entry_of(drawn.cells)["warnings"]),
              Contains(HasSubstr("90% of the games were drawn")));
}

TEST(Conclusions, OddsAreNamedOnlyWhereTheTableCrossesOnce) {
  const auto remarks = [](int even, int short_odds, int long_odds) {
    return sentences(
        entry_of({scored(level(64), even), scored({Purpose::kOdds, 16, 64}, short_odds),
                  scored({Purpose::kOdds, 4, 64}, long_odds)})["remarks"]);
  };

  EXPECT_THAT(remarks(90, 60, 40), Contains(HasSubstr("Black has about 8.0 times as many visits")));
  EXPECT_THAT(remarks(90, 45, 55), Contains(HasSubstr("crosses 50% and comes back")));
  EXPECT_THAT(remarks(90, 80, 70), Contains(HasSubstr("Black did not draw level")));
  EXPECT_THAT(remarks(53, 40, 20), Contains(HasSubstr("neither side clearly needs odds")));
}

TEST(Conclusions, NoPieceIsGivenAWorthBelowNothing) {
  Json entry = entry_of({scored(level(16), 60)});
  entry["guard"] = {{"elo", 120}, {"interval", {80, 160}}};
  entry["soldier"] = {{"elo", -37}, {"interval", {-70, -4}}};

  EXPECT_THAT(render_lines("remarks.txt", entry),
              Contains("A guard is worth 120 Elo (80 to 160). These games cannot tell what a "
                       "soldier is worth."));
  entry["soldier"] = {{"elo", 40}, {"interval", {10, 70}}};
  EXPECT_THAT(render("remarks.txt", entry), HasSubstr("about 3.0 soldiers a guard"));
}

TEST(Conclusions, AChallengersGainIsItsOwnSides) {
  const auto challenged = [](int before, int after, Side side) {
    return entry_of(
        {scored(level(16), before), scored({Purpose::kChallenge, 16, 16, 1, side}, after)});
  };
  const Json missed = challenged(90, 60, Side::kBlack);
  const Json sound = challenged(20, 22, Side::kWhite);

  EXPECT_THAT(sentences(missed["remarks"]),
              Contains(HasSubstr("from 10% to 40%: a change of +30")));
  EXPECT_THAT(sentences(missed["warnings"]), Contains(HasSubstr("clearly better as Black")));
  EXPECT_NEAR(sound["challenge"]["gain"], 0.02, 1e-9);
  EXPECT_THAT(sentences(sound["warnings"]), Not(Contains(HasSubstr("challenger"))));
  EXPECT_THAT(sentences(challenged(40, 10, Side::kWhite)["warnings"]),
              Contains(HasSubstr("no test")));
}

TEST(Conclusions, AlphaBetaIsMentionedOnlyIfItClearlyDisagrees) {
  const auto warnings = [](int reference) {
    return sentences(entry_of(
        {scored(level(16), 70), scored({Purpose::kReference, 9, 9}, reference)})["warnings"]);
  };

  EXPECT_THAT(warnings(20), Contains("The networks lean to White, but alphabeta favours Black."));
  for (const int score : {45, 80})
    EXPECT_THAT(warnings(score), Not(Contains(HasSubstr("alphabeta"))));
}

TEST(Conclusions, NameTheStrengthNearestToPeople) {
  const auto played = [](const char* rules, int weak, int strong) {
    const Variant variant(load_rules(rules));
    return findings_of({scored(level(16), weak, 0, variant), scored(level(64), strong, 0, variant)},
                       rules, variant.rules());
  };
  // People score 49% and 18%. Their games of brainking were not counted.
  const Json report =
      report_of({played("saami", 52, 30), played("ashton", 23, 5), played("brainking", 99, 60)})
          .json();

  for (const char* form : {"balance.txt", "balance.html"}) {
    EXPECT_THAT(render(form, report),
                HasSubstr("Over the 2 rule sets of which people's games were counted, the program "
                          "is nearest to them with 16 visits: 4.0 points away on average"));
  }
}

TEST(Conclusions, EachOfPeoplesScoresIsFoundByItsRules) {
  const auto people_under = [](const std::string& rules) {
    return people_json(findings_of({scored(level(16), 50)}, "", parse_description(rules)));
  };
  const TomlEntry scores = read_toml_entries(*builtin_text("people", "scores")).back();

  ASSERT_EQ(scores.tables.size(), 8);
  for (const std::vector<TomlEntry>& score : scores.tables)
    EXPECT_EQ(people_under(score[0].value())["white_score"], std::stod(score[1].value()));
  EXPECT_TRUE(people_under("corner").is_null());
}

TEST(Conclusions, TheChartKeepsALongNameWhole) {
  const Findings variant = findings_of(
      {scored(level(16), 50)}, "a name that is much too long for one line, to its very end");

  const std::string svg = render("summary.svg", report_of({variant}).json());

  EXPECT_THAT(svg, HasSubstr(">a name that is much too long <"));
  EXPECT_THAT(svg, HasSubstr("very end<"));
}

}  // namespace
}  // namespace tablut
