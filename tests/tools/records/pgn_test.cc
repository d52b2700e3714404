#include "tools/records/pgn.h"

#include <gmock/gmock.h>

#include "tests/support/games.h"
#include "tests/support/refusal.h"
#include "tests/tools/records/reading.h"
#include "tools/records/otg.h"
#include "tools/records/rules_choice.h"

namespace tablut {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

TEST(Pgn, ReadsTagsCommentsAndVariations) {
  const RecordedGame record = parse_record(R"(Club games
[White "Ann \"A]\" \\"]
[Site "?"]
[WhiteElo "1500"]
[Variant "ASHTON with first=white"]
[Termination "time forfeit"]

{Before;
[all] (else)}1.e3-b3!?$1{Near.}(1. e4-d4 (1. e4-c4) d1-d2) 1...d1-d3 ; 2. e4-d4 }
0-1 {On time})");

  EXPECT_THAT(record.tags, ElementsAre(Pair(kWhiteTag, R"(Ann "A]" \)"), Pair("WhiteElo", "1500")));
  EXPECT_EQ(record.rules, load_rules("ashton"));
  EXPECT_EQ(record.comment, "Before;\n[all] (else)");
  const RecordedLine variation{{move("e4-d4"), "", {{{move("e4-c4")}}}}, {move("d1-d2")}};
  EXPECT_EQ(record.moves, (RecordedLine{{move("e3-b3"), "Near.", {variation}},
                                        {move("d1-d3"), "2. e4-d4 }\nOn time"}}));
  EXPECT_EQ(record.result, Result::kBlack);
  EXPECT_EQ(record.reason, StatedReason::kTime);
}

TEST(Pgn, NeedsNoTags) {
  for (const char* bytes :
       {"{First} e3-b3 d1-d3", "1. e3-b3 {good} d1-d3", "e3-b3 $2 d1-d3",
        "1. e3-b3 (1. e4-d4) d1-d3", "e3-b3 ; not e4-d4\nd1-d3", "e3-b3;\nd1-d3"}) {
    EXPECT_THAT(main_lines(bytes), ElementsAre("e3-b3 d1-d3")) << bytes;
  }
}

TEST(Pgn, CarriesNothingOverToTheNextGame) {
  const std::vector<RecordedGame> games = parse_records(
      "[Variant \"ashton\"]\n[FEN \"/8t/9/9/2K6/9/9/9/9/9/ b\"]\ni1-h1 * e4-d4 1-0\n"
      "Round two\n[Variant \"Tablut\"]\n[Result \"0-1\"]\ne3-b3");

  ASSERT_EQ(games.size(), 3);
  EXPECT_EQ(games[0].start.value().mover, Side::kBlack);
  EXPECT_EQ(games[1].start, std::nullopt);
  EXPECT_EQ(games[2].rules, std::nullopt);
  EXPECT_EQ(games[2].result, Result::kBlack);
  EXPECT_THAT(games[2].warnings, ElementsAre(HasSubstr("may be cut off")));
}

TEST(Pgn, TakesItsRulesFromAnyOfThreeTags) {
  for (const std::string tag : {"[Variant \"ashton\"]", "[Rules \"Ashton\"]", "[Ruleset \"17\"]"}) {
    const RecordedGame record = parse_record(tag + "\n[Position \"2nd\"]\ne3-b3 *");
    EXPECT_EQ(record.rules, load_rules("ashton"));
    EXPECT_EQ(parse_record(to_otg(record, variant("ashton"))).rules, record.rules);
  }
  EXPECT_THAT([] { parse_record("[Variant \"saami\"]\n[Rules \"ashton\"]\n*"); },
              refuses("name both"));
}

TEST(Pgn, UnderRulesThatAreNoPresetNeedsThemGiven) {
  const RecordedGame record = parse_record("[Ruleset \"5\"]\n[StartingSide \"1\"]\nd1-d3 *");

  EXPECT_THAT([&] { return RulesChoice().applied_to(record); },
              refuses("Ruleset '5' is no preset"));
  EXPECT_EQ(RulesChoice{.given = Rules()}.applied_to(record).start.value().mover, Side::kBlack);
}

TEST(Pgn, CutsAVariationAtItsPass) {
  const RecordedGame record = parse_record("1. e3-b3 (1. e4-d4 -- 2. d4-d2) (1. -- d1-d2) d1-d3");

  EXPECT_EQ(record.moves,
            (RecordedLine{{move("e3-b3"), "", {{{move("e4-d4")}}}}, {move("d1-d3")}}));
  EXPECT_THAT(record.warnings, testing::Contains(HasSubstr("pass")));
  EXPECT_THAT([] { parse_record("[Event \"x\"]\n1. e3-b3 -- *"); }, refuses("no passing"));
}

TEST(Pgn, IsWrittenInShortLinesWithBlacksNumbers) {
  RecordedGame record = parse_record("d1-d3 e3-h3");
  for (int word = 0; word < 100; ++word)
    record.moves[0].comment += word % 40 == 1 ? "\nlong" : " long";
  record.moves[0].comment.erase(0, 1);

  const std::string text = to_pgn(record, variant("linnaeus"));

  EXPECT_THAT(text, testing::AllOf(HasSubstr("\n1... d1-d3"), HasSubstr("2. e3-h3")));
  for (const std::string_view line : lines_of(text)) EXPECT_LE(line.size(), 80);
  EXPECT_EQ(parse_record(text).moves, record.moves);
}

TEST(Pgn, NamesWhatIsWrong) {
  const auto reading = [](const std::string& moves) {
    return [=] { parse_record("[Event \"x\"]\n" + moves); };
  };
  std::string deep;
  for (int depth = 0; depth <= kMaxVariationDepth; ++depth) deep += "e3-b3 (";

  EXPECT_THAT(reading("e3-b3\n{never"), refuses("line 3: this { is never closed"));
  EXPECT_THAT(reading("e3-b3 (e4-d4"), refuses("a ( is never closed"));
  EXPECT_THAT(reading("e3-b3 )"), refuses("closes nothing"));
  EXPECT_THAT(reading("[White Ann]"), refuses("is not [Name"));
  EXPECT_THAT(reading("1. Nf3"), refuses("(the file was taken for PGN)"));
  EXPECT_THAT(reading(deep), refuses("deeper than the limit"));
}

}  // namespace
}  // namespace tablut
