#include <gmock/gmock.h>

#include "core/notation.h"
#include "tests/tools/experiments/balance/made_up_cells.h"
#include "tools/experiments/balance/handicaps.h"
#include "tools/experiments/balance/quick_measure.h"
#include "tools/experiments/balance/winning_plans.h"
#include "tools/report/render.h"

namespace tablut {
namespace {

TEST(WinningPlans, SayHowTheKingGotOutOrWasCaught) {
  const auto plan = [](std::string_view position, std::string_view moves) {
    return plan_of(game_from(brainking(), position, moves));
  };

  EXPECT_EQ(plan("/2t6/9/9/9/9/9/1tKt5/2t6/8t/ w", "c7-c3 i9-h9 c3-a3"),
            "The king goes to a square with two open lines, on the third line");
  EXPECT_EQ(plan("/9/9/3t5/2tKT4/3t5/9/9/9/8t/ b", "i9-h9 e4-e3 h9-i9 d4-i4"),
            "A guard steps out of the king's line, next to the centre");
  EXPECT_EQ(plan("/9/9/3t5/9/9/2t6/1tK6/2t6/8T/ b", "d3-d7"),
            "The king is caught on the third line, with most of his guards left");
  EXPECT_EQ(plan_of(game_from(Variant(load_rules("corner")), "/9/9/9/1K7/9/9/9/9/4t4/ w",
                              "b4-b1 e9-d9 b1-a1")),
            "The king gets next to a corner");
}

TEST(Handicaps, TakeFirstThePiecesThatLeaveNoLineOpen) {
  EXPECT_EQ(fewer_pieces(Rules(), Side::kBlack).at(4).name,
            "Black has 5 soldiers fewer (e1 e9 a5 i5 d1)");
  EXPECT_EQ(fewer_pieces(Rules(), Side::kWhite).at(1).name, "White has 2 guards fewer (e3 e7)");
}

TEST(Handicaps, OneThatOvershootsIsNotCalledTheNearest) {
  const Json trial = {{"name", "White has 1 guard more (d4)"},
                      {"even", false},
                      {"least_is_too_much", true},
                      {"white_score", 0.86},
                      {"interval", {0.77, 0.92}}};
  const Json handicap = {
      {"kind", "gain of pieces"}, {"visits", 64}, {"trials", Json::array({trial})}};

  EXPECT_THAT(render_lines("reasons.txt",
                           {{"plans", Json::array()}, {"handicaps", Json::array({handicap})}}),
              testing::ElementsAre("It already goes too far if White has 1 guard more (d4): at 64 "
                                   "visits, White then scores 86% (77–92)."));
}

TEST(Handicaps, AreEverHarderAndCanAllBePlayed) {
  for (const Preset& preset : presets()) {
    for (const Side side : {Side::kWhite, Side::kBlack}) {
      const int count = preset.rules.start.soldiers(side).count();
      for (int gone = 0; const NamedRules& rung : fewer_pieces(preset.rules, side))
        EXPECT_EQ(Variant(rung.rules).start().soldiers(side).count(), count - ++gone);
      for (int come = 0; const NamedRules& rung : more_pieces(preset.rules, side))
        EXPECT_EQ(Variant(rung.rules).start().soldiers(side).count(), count + ++come);
    }
  }
  const std::vector<NamedRules> ladder = deadlines(Rules(), 10);
  ASSERT_EQ(ladder.size(), 3);
  EXPECT_EQ(ladder[0].name, "White must win within 5 moves (9 plies)");
  EXPECT_TRUE(ladder[2].rules.has_deadline() && ladder[2].rules.max_plies == 5);
}

TEST(Handicaps, BisectionFindsTheRungThatIsEven) {
  const std::vector<NamedRules> ladder = deadlines(Rules(), 33);
  for (const NamedRules& even : ladder) {
    const auto trials = seek_even(ladder, Side::kWhite, [&](const NamedRules& rung) {
      return scored(level(8), 50 + 3 * (rung.rules.max_plies - even.rules.max_plies) / 2);
    });

    EXPECT_EQ(trials.front().first.name, even.name);
  }
}

TEST(QuickMeasure, SpendsItsBudgetAndNoMore) {
  for (const double plies : {20, 45, 130, 400}) {
    MeasureOptions options;
    fit_to_budget(options, 8e6, plies);

    const double spent =
        plies * options.games * (options.visits[0] + options.visits[1] + options.visits[2]);
    EXPECT_THAT(spent, testing::AllOf(testing::Le(8e6), testing::Gt(7e6)));
    EXPECT_GE(options.games, 140);
  }
}

}  // namespace
}  // namespace tablut
