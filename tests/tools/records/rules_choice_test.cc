#include "tools/records/rules_choice.h"

#include <gmock/gmock.h>

#include "core/base/text.h"
#include "tests/support/games.h"
#include "tests/support/refusal.h"
#include "tests/tools/records/reading.h"
#include "tools/records/writer.h"

namespace tablut {
namespace {

using testing::HasSubstr;
using testing::Not;

/// The king is caught between two, which ends the game only where he is weak.
constexpr const char* kSandwich = "/5t3/9/9/3tK4/9/9/1T7/9/9/ b\nf1-f4 ";
/// An armed king takes d4 here, and any guard takes h8 there.
constexpr const char* kHammer = "/9/9/4K4/2Tt5/9/9/7T1/7t1/5T2t/ w\nf9-h9xh8 i9-i1 e3-e4";

RecordedGame settled(const std::string& text, const RulesChoice& choice = {}) {
  return choice.applied_to(parse_record(text));
}

Game game_of(const RecordedGame& record) {
  return replay(record, variant(describe(record.rules.value())));
}

TEST(UnnamedRules, AreRefusedWhereThePresetsDisagree) {
  EXPECT_THAT([] { settled("e3-b3 d1-d3"); }, refuses("brainking, ashton"));
  EXPECT_THAT([] { settled("e3-b3 d1-d3"); }, refuses("brainking-fair"));
  EXPECT_THAT([] { settled(kSandwich); }, refuses("choose one with --rules"));
  EXPECT_THAT([] { settled("/8t/9/9/2K6/9/9/9/9/9/"); }, refuses("names no rules"));
}

TEST(UnnamedRules, AreWhatIsGiven) {
  const Rules saami = load_rules("saami");

  EXPECT_EQ(settled(kSandwich, {.given = saami}).rules, saami);
  EXPECT_EQ(settled(kSandwich, {.unnamed = saami}).rules, saami);
  EXPECT_EQ(settled("Rules: ashton\ne3-b3", {.unnamed = saami}).rules, load_rules("ashton"));
  EXPECT_EQ(settled(kSandwich, {.changes = {"rules.king_armed=yes"}}).rules,
            parse_description("brainking with king_armed=yes"));
}

TEST(UnnamedRules, AreDecidedByTheResult) {
  EXPECT_TRUE(game_of(settled(std::string(kSandwich) + "0-1")).over());
  EXPECT_FALSE(game_of(settled(std::string(kSandwich) + "1-0")).over());
  EXPECT_FALSE(game_of(settled(std::string(kSandwich) + "White resigns")).over());
}

TEST(UnnamedRules, AreDecidedByCaptureMarksAndByTheirAbsenceAmongOthers) {
  const Square d4 = square_at(3, 3);

  EXPECT_FALSE(game_of(settled(std::string(kHammer) + "xd4")).position().black.has(d4));
  EXPECT_TRUE(game_of(settled(kHammer)).position().black.has(d4));
}

TEST(UnnamedRules, BlameTheMoveThatNoPresetAllows) {
  EXPECT_THAT([] { settled("d1-d3 e3-h3 d3-d9"); }, refuses("move 3 (d3-d9) is illegal"));
}

TEST(UnnamedRules, NeverTurnAGameIntoAnother) {
  Random random(5);
  int read = 0;
  for (int round = 0; round < 400; ++round) {
    Game game(variant(random_element(random, presets()).name));
    std::string text;
    for (std::size_t left = 1 + random_index(random, 60); left > 0 && !game.over(); --left) {
      const Move next = restless_move(game, random);
      const Bitboard captured = game.play(next).captured;
      text += marked_name({.move = next, .marks = round % 2 == 0 ? captured : Bitboard()}) + " ";
    }
    if (!RulesChoice().open_choices(parse_record(text)).empty()) continue;
    EXPECT_EQ(game_of(settled(text)).position(), game.position()) << text;
    ++read;
  }
  EXPECT_GT(read, 100);
}

TEST(AssumedRules, AreWrittenToNoFileAndComeBackAssumed) {
  for (const std::string& text : {std::string("e4-f4 e2-g2"), std::string(kHammer) + "xd4"}) {
    const RecordedGame record = settled(text);
    ASSERT_TRUE(record.rules_assumed);
    for (const GameWriter& writer : kGameWriters) {
      const std::string written = games_text(writer, {&record, 1}, ignore_warning);
      EXPECT_THAT(written, Not(HasSubstr(describe(record.rules.value()))));
      EXPECT_TRUE(settled(written).rules_assumed) << written;
      EXPECT_EQ(game_of(settled(written)).position(), game_of(record).position());
    }
  }
}

TEST(AssumedRules, AreNotThoseOfTheGameAbove) {
  const std::vector records{settled("Rules: ashton\ne3-b3"), settled("White: Ann\ne4-f4")};
  for (const char* name : {"moves", "pgn"}) {
    const auto read = parse_records(games_text(writer_for("", name), records, ignore_warning));
    ASSERT_EQ(read.size(), 2);
    EXPECT_EQ(read[1].rules, std::nullopt);
  }
}

TEST(RealSaamiGames, GoOnPastAThirdRepetition) {
  const std::string shuffle = "Rules: saami\ne3-d3 d1-c1 d3-e3 c1-d1 e3-d3 d1-c1 d3-e3 c1-d1 ";

  const RecordedGame longer = settled(shuffle + "e3-d3 d1-c1 e4-f4 1-0");
  EXPECT_EQ(longer.rules, load_rules("saami"));
  EXPECT_EQ(game_of(longer).plies(), 11);
  EXPECT_EQ(longer.result, Result::kWhite);
  EXPECT_THAT(longer.warnings, testing::IsEmpty());
  EXPECT_EQ(settled(shuffle + "Draw").result, Result::kDraw);
  EXPECT_EQ(reason_of(settled(shuffle), game_of(settled(shuffle))), "repetition");
  for (const GameWriter& writer : kGameWriters)
    EXPECT_EQ(settled(writer.write(longer, variant("saami"))).moves, longer.moves);
}

}  // namespace
}  // namespace tablut
