#include "tools/arena/calibration.h"

#include <gmock/gmock.h>

#include "core/game_text.h"
#include "tests/support/fake_evaluators.h"
#include "tests/support/games.h"

namespace tablut {
namespace {

TEST(Calibration, CountsEachGameOnceForTheSideThatWasAhead) {
  const auto sure_of_white = std::make_shared<FakeEvaluator>([](const Position&) { return 0.8F; });
  const auto game = [](Result result, std::string_view moves) {
    return MatchGame{0, {result, Reason::kForfeit}, parse_moves(moves), ""};
  };
  const std::vector games{game(Result::kWhite, "e3-b3 d1-d3 e7-b7 d9-d7"),
                          game(Result::kDraw, "e3-c3 d1-d2"), game(Result::kBlack, "e3-d3"),
                          game(Result::kWhite, "e4-d4")};

  const Json bands = calibration_json(calibration_of(brainking(), sure_of_white, 1, games, 0, 2, 1,
                                                     [](std::size_t) { return true; }));

  ASSERT_EQ(bands.size(), 1);
  EXPECT_EQ(bands[0]["games"], 4);
  EXPECT_NEAR(bands[0]["forecast"], 0.8, 0.01);
  EXPECT_EQ(bands[0]["score"], 0.625);
}

}  // namespace
}  // namespace tablut
