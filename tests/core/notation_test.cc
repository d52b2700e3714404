#include "core/notation.h"

#include <gmock/gmock.h>

#include "core/game_text.h"
#include "tests/support/games.h"
#include "tests/support/refusal.h"

namespace tablut {
namespace {

TEST(Notation, ReadsEveryWayOfWritingAMove) {
  for (const char* text : {"e3-b3", "e3b3", "E3-B3", "Ke3-b3", "e3-b3xb4", "e3-b3xa3/b4", "e3-b3+",
                           "e3-b3++", "e3-b3-", "Ke3-b3--", "e3-b3xKb4++"}) {
    EXPECT_EQ(parse_move(text), Move(square_at(4, 2), square_at(1, 2))) << text;
  }
  for (const char* text : {"", "e3", "e3-", "e3-j3", "e0-e1", "e3-b33", "e3-b3x", "e3--b3"}) {
    EXPECT_EQ(parse_move(text), std::nullopt) << text;
  }
}

TEST(Notation, PositionsAndMovesComeBackAsTheyWent) {
  for_random_positions(200, [](Game& game) {
    EXPECT_EQ(parse_position(to_string(game.position()), opponent(game.mover())), game.position());
    EXPECT_EQ(
        game_from(game.variant(), game.mover(), diagram(game.position()).substr(0, 180)).position(),
        game.position());
    for (const Move legal : game.legal_moves()) EXPECT_EQ(parse_move(to_string(legal)), legal);
  });
}

TEST(Notation, NamesWhatIsWrongWithAPosition) {
  const auto reading = [](const char* text) { return [=] { parse_position(text, Side::kWhite); }; };

  EXPECT_THAT(reading("/9/9/4K4/"), refuses("needs 9 ranks"));
  EXPECT_THAT(reading("/9/9/9/9/4K5/9/9/9/9/"), refuses("rank 5 of the board has 10 squares"));
  EXPECT_THAT(reading("/9/9/9/9/4Q4/9/9/9/9/"), refuses("'Q'"));
  EXPECT_THAT(reading("/9/9/9/9/9/9/9/9/9/"), refuses("one king, and has 0"));
  EXPECT_THAT(reading("/9/9/9/9/3KK4/9/9/9/9/"), refuses("one king, and has 2"));
  EXPECT_THAT(reading("/9/9/9/9/4K4/9/9/9/9/ x"), refuses("'x', not w or b"));
}

TEST(Notation, IgnoresTheCountersOfAChessPosition) {
  for (const char* counters : {" 0", " 3 17", " - - 0 1"}) {
    EXPECT_EQ(
        to_string(parse_position(std::string("/8t/9/9/2K6/9/9/9/9/9/ b") + counters, Side::kWhite)),
        "/8t/9/9/2K6/9/9/9/9/9/ b");
  }
}

TEST(Notation, BlamesTheBoardsSizeForAMoveBeyondIt) {
  for (const char* word : {"k4-h4", "f10-c10", "Kf6-f11", "D11D9xE9"})
    EXPECT_THAT([&] { move_from(word); }, refuses("only 9 by 9")) << word;
  EXPECT_THAT([] { move_from("d1-z3"); }, refuses("is not a move"));
}

TEST(MoveListReader, ReadsTypesetAndSpacedDashes) {
  for (const char* line :
       {"1. e3–b3 1… d1–d3×c3 0–1", "1. e3 - b3 d1 – d3 0 - 1", "e3-b3 d1-d3 0:1"}) {
    MoveListReader reader;
    EXPECT_EQ(to_string(reader.read(line)), "e3-b3 d1-d3") << line;
    EXPECT_EQ(reader.result(), Result::kBlack) << line;
  }
}

TEST(Openings, AreOneToALine) {
  const std::vector<Game> openings =
      parse_openings(Game(brainking()), "My book\n\ne3-b3 d1-d3\n\ne4-d4\n");

  ASSERT_EQ(openings.size(), 2);
  EXPECT_EQ(openings[1].moves(), std::vector{move("e4-d4")});
  EXPECT_THAT([] { parse_openings(Game(brainking()), "e3-b3\ne5-e6"); }, refuses("line 2: move 1"));
}

}  // namespace
}  // namespace tablut
