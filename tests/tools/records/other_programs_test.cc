#include <gmock/gmock.h>

#include "core/base/text.h"
#include "core/wording.h"
#include "tests/support/games.h"
#include "tests/support/refusal.h"
#include "tests/tools/records/reading.h"
#include "tools/records/opening_book.h"

namespace tablut {
namespace {

using testing::ElementsAre;
using testing::Pair;

auto reading(const std::string& text) {
  return [=] { parse_records(text); };
}

TEST(ShortScripts, PassOverCommandsAndComments) {
  EXPECT_EQ(main_line(parse_record("seed 4\nauto Black\nH5-6 # up\ndump\ne8-c\nquit")),
            "h5-h6 e8-c8");
  EXPECT_THAT(reading("h5-6\nresign"), refuses("line 2: 'resign' is neither"));
}

TEST(Diagrams, OfAnyPositionComeBack) {
  for_random_positions(20, [](Game& game) {
    const RecordedGame record = parse_record(describe(game));
    EXPECT_EQ(start_of(record, game.variant()), game.position());
    EXPECT_EQ(record.result.has_value(), game.over());
  });
}

TEST(Diagrams, LeaveTheSideToTheRulesOrTakeItFromBelow) {
  const std::string board = diagram(usual_layout());

  EXPECT_EQ(start_of(parse_record(board), variant("linnaeus")).mover, Side::kBlack);
  EXPECT_EQ(start_of(parse_record(board + "Black to move"), brainking()).mover, Side::kBlack);
  EXPECT_EQ(main_line(parse_record(board + "1. e3-b3")), "e3-b3");
  const auto two = parse_records("Rules: ashton\n" + board + "Rules: saami\n" + board);
  EXPECT_EQ(two.at(0).rules, load_rules("ashton"));
  EXPECT_EQ(two.at(1).rules, load_rules("saami"));
  EXPECT_THAT(reading(board + "/8t/9/9/2K6/9/9/9/9/9/ b"), refuses("not that of the diagram"));
  EXPECT_THAT(reading("11 - - - B B B B B - - -"), refuses("only 9 by 9"));
}

TEST(FenLines, MayHaveCountersAndMoves) {
  for (const char* counters : {"", " 0", " 0 1"}) {
    for (const std::string start :
         {"3rrr3/4r4/4R4/r3R3r/rrRRKRRrr/r3R3r/4R4/4r4/3rrr3 s",
          "position fen /3ttt3/4t4/4T4/t3T3t/ttTTKTTtt/t3T3t/4T4/4t4/3ttt3/ b"}) {
      EXPECT_EQ(parse_record(start + counters).start, variant("linnaeus").start());
      EXPECT_EQ(main_line(parse_record(start + counters + " moves d1d3")), "d1-d3");
    }
  }
  EXPECT_EQ(main_line(parse_record("position startpos moves e3-b3")), "e3-b3");
}

TEST(JsonGames, GiveTheirPlayersAndRules) {
  const RecordedGame record = parse_record(
      R"({"game":"E3-B3\nD1-D3++","winner":"white","variant":"Ashton","black":"Bj\u00f6rn"})");

  EXPECT_EQ(main_line(record), "e3-b3 d1-d3");
  EXPECT_EQ(record.rules, load_rules("ashton"));
  EXPECT_THAT(record.tags, ElementsAre(Pair(kBlackTag, "Björn")));
  EXPECT_THAT(reading(R"({"game": "D1-D3\nF8-F10"})"), refuses("only 9 by 9"));
}

TEST(Markdown, GivesWhatIsInItsFences) {
  for (const char* game :
       {"1. e3-b3 d1-d3", "[Event \"x\"]\n\n1. e3-b3 d1-d3 *", "[result:?]\n1. e3-b3 d1-d3"}) {
    const RecordedGame record = parse_record(
        fmt::format("Look:\nRules: saami\n```pgn\n{}\n```\nNow e4-f4 would be best.", game));
    EXPECT_EQ(main_line(record), "e3-b3 d1-d3");
    EXPECT_EQ(record.rules, load_rules("saami"));
    EXPECT_THAT(record.warnings, testing::IsEmpty());
  }
}

TEST(LargerBoards, AreNamedAsTheCause) {
  for (const char* text :
       {"1. d1-d3 f4-c4 2. k4-h4", "[Event \"x\"]\n1. f10-c10 *", "h11-h9,0,0,White"})
    EXPECT_THAT(reading(text), refuses("only 9 by 9")) << text;
}

TEST(OpeningBooks, AreLinesOrGames) {
  for (const char* text :
       {"Book\ne3-b3 d1-d3 e4-f4\ne4-d4", "[Event \"?\"]\n1. e3-b3 d1-d3\n2. e4-f4 *\n1. e4-d4 *",
        "Rules: saami\n1. e3-b3 d1-d3\n2. e4-f4\n\nRules: saami\n1. e4-d4"}) {
    std::vector<std::string> lines;
    for (const BookLine& line : parse_opening_book(text)) lines.push_back(main_line(line.record));
    EXPECT_THAT(lines, ElementsAre("e3-b3 d1-d3 e4-f4", "e4-d4")) << text;
  }
}

}  // namespace
}  // namespace tablut
