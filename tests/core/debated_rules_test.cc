// The options that no preset has.
#include <gmock/gmock.h>

#include "core/notation.h"
#include "tests/support/games.h"
#include "tests/support/refusal.h"

namespace tablut {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

Game usual_game(const std::vector<std::string>& changes, std::string_view moves) {
  return game_from(variant("brainking", changes), to_string(usual_layout()), moves);
}

const Variant& copenhagen() {
  return variant("corner", {"king_capture=four", "shieldwall=true", "exit_fort=true"});
}

TEST(Limits, WhiteLosesAtADeadlineUnlessTheLastMoveWins) {
  const std::vector<std::string> changes{"max_plies=3", "ply_limit=white-loses"};
  const Variant& rules = variant("brainking", changes);

  EXPECT_EQ(usual_game(changes, "e3-d3 a4-a3 d3-e3").outcome(),
            (Outcome{Result::kBlack, Reason::kPlyLimit}));
  EXPECT_EQ(game_from(rules, "/9/9/2K6/9/9/9/9/9/8t/ w", "c3-c4 i9-i8 c4-c1").outcome(),
            (Outcome{Result::kWhite, Reason::kEscape}));
}

TEST(Limits, ACaptureStartsTheCountOfQuietPliesAgain) {
  const std::vector<std::string> changes{"max_quiet_plies=4"};

  EXPECT_EQ(usual_game(changes, "e3-d3 a4-a3 d3-c3 a6-a7").outcome(),
            (Outcome{Result::kDraw, Reason::kNoCaptures}));
  EXPECT_FALSE(usual_game(changes, "e3-c3 d1-d3 e7-d7 b5-b3 d7-c7 a6-a7 c7-d7").over());
}

TEST(Repetition, MayBeForbidden) {
  const std::vector<std::string> changes{"repetition=forbidden", "repetition_count=2"};
  Game game = usual_game(changes, "e3-d3 a4-a3 d3-e3");

  EXPECT_THAT(game.forbidden_moves(), ElementsAre(move("a3-a4")));
  EXPECT_THAT(game.legal_moves(), testing::Not(testing::Contains(move("a3-a4"))));
  EXPECT_THAT([&] { game.play_checked(move("a3-a4")); }, refuses("it would repeat a position"));
}

TEST(NoMoves, MayBeADraw) {
  EXPECT_EQ(game_from(variant("brainking", {"no_moves=draw"}), "/9/9/1K7/9/9/9/9/9/9/ b").outcome(),
            (Outcome{Result::kDraw, Reason::kNoMoves}));
}

TEST(Shieldwall, TakesARowOnTheEdgeButNotTheKing) {
  const auto taken = [](std::string_view closing) {
    Game game = game_from(copenhagen(), Side::kBlack, R"(
        5  . . . . . . . w .
        3  . . . . b . . . .
        2  . b b b . . . . .
        1  . w w K . . . . .)");
    return square_names(game.play_checked(move(closing)).captured);
  };

  EXPECT_THAT(taken("e3-e1"), ElementsAre("b1", "c1"));
  EXPECT_THAT(taken("e3-e2"), IsEmpty());
}

TEST(Shieldwall, IsNotClosedFromTheFront) {
  Game game = game_from(copenhagen(), Side::kWhite, R"(
      7  . b . . . . K . .
      3  . . . . w . . . .
      2  . . . w . . . . .
      1  . . w b b w . . .)");

  EXPECT_THAT(square_names(game.play_checked(move("e3-e2")).captured), IsEmpty());
}

TEST(ExitFort, WinsOnlyIfNoGuardOfItsWallCanBeTakenAndTheKingCanMove) {
  const auto outcome = [](std::string_view position, std::string_view closing) {
    return game_from(copenhagen(), position, closing).outcome();
  };

  EXPECT_EQ(outcome("/2TK1T3/2T2T3/3T2T2/9/9/9/2t6/9/9/ w", "g3-e3"),
            (Outcome{Result::kWhite, Reason::kExitFort}));
  // Black can take d3 from c3 and e3.
  EXPECT_EQ(outcome("/2TKT4/2T1T4/6T2/9/9/9/2t6/9/9/ w", "g3-d3"), std::nullopt);
  EXPECT_EQ(outcome("/2TKT4/2T1T4/9/3T5/9/9/2t6/9/9/ w", "d4-d2"), std::nullopt);
}

TEST(Copenhagen, NeedsCornerEscape) {
  EXPECT_THAT([] { variant("brainking", {"shieldwall=true"}); },
              refuses("shieldwall needs escape=corner"));
}

}  // namespace
}  // namespace tablut
