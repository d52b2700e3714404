#include "tools/records/otg.h"

#include <gmock/gmock.h>

#include "core/base/builtin.h"
#include "core/notation.h"
#include "tests/support/games.h"
#include "tests/support/refusal.h"
#include "tests/tools/records/reading.h"
#include "tools/records/checking.h"
#include "tools/records/rules_text.h"

namespace tablut {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

constexpr std::string_view kLayout = "start:/3ttt3/4t4/4T4/t3T3t/ttTTKTTtt/t3T3t/4T4/4t4/3ttt3/";

Rules rules_from(std::string_view words) {
  return from_opentafl(fmt::format("dim:9 {} {}", words, kLayout));
}

std::string brainking_otg(std::string_view rest) {
  return fmt::format("[rules:{}]\n{}", to_opentafl(Rules()), rest);
}

TEST(OpenTaflRules, AreThePresets) {
  EXPECT_EQ(
      rules_from("name:BrainKing esc:e surf:n atkf:n tfr:d ka:n ks:s cor: cens: cenh: cenhe:K"),
      load_rules("brainking"));
  EXPECT_EQ(rules_from("esc:e ks:c nj:n cj:n cor: cens: linc:y"), load_rules("linnaeus"));
  EXPECT_EQ(rules_from("esc:e ka:n cen: cenhe: cor:"), load_rules("sea-battle"));
  EXPECT_EQ(rules_from("surf:n tfr:l ks:w cor:a9,a1,i1,i9,"), load_rules("corner"));
}

TEST(OpenTaflRules, HoldAllOfAPresetButItsRepetitionRule) {
  for (const std::string& name : builtin_names("rules")) {
    Rules rules = load_rules(name);
    const Rules read = from_opentafl(to_opentafl(rules));
    rules.repetition_count = 3;
    if (rules.repetition == Rules::Repetition::kWhiteLoses)
      rules.repetition = Rules::Repetition::kDraw;
    EXPECT_EQ(describe(read), describe(rules));
  }
}

TEST(OpenTaflRules, MayListRankNineFirst) {
  EXPECT_EQ(to_string(from_opentafl("dim:9 starti:/t8/9/9/9/9/9/2K6/9/9/").start),
            "/9/9/2K6/9/9/9/9/9/t8/");
}

TEST(OpenTaflRules, AreRefusedByName) {
  const auto reading = [](const std::string& words) { return [=] { rules_from(words); }; };

  for (const auto& [words, name] : std::vector<std::pair<std::string, std::string>>{
           {"dim:11", "size is '11'"},
           {"sw:w", "shieldwalls that a corner cannot close ('sw:w')"},
           {"sw:s swf:n", "close from the front"},
           {"esc:e cor: efe:y", "edge forts"},
           {"ber:c", "berserk"},
           {"kj:r", "jumping king"},
           {"ks:x", "this king's strength"},
           {"tfr:w", "repetition that wins"},
           {"spd:3,4", "speed limits"},
           {"esc:e", "special corners"},
           {"cen:e5,e4", "another throne"},
           {"cens:tTK", "soldiers on the throne"},
           {"cenp:t", "alone may cross"},
           {"cenhe:TK", "hostile to White alone"},
           {"cenhe:", "capture the king"},
           {"ka:n", "occupied throne hostile to one side"},
           {"afor:d1,e1", "fortresses"},
           {"starti:/c8/9/9/9/4K4/9/9/9/9/", "commanders"},
           {"warp:y", "'warp:y'"}}) {
    EXPECT_THAT(reading(words), refuses(name));
  }
}

TEST(Otg, ReadsTagsAndCommentsAsRealFilesHaveThem) {
  const RecordedGame record =
      parse_record("Round two\r\n" +
                   brainking_otg("[Attackers:Ann]\r\n[start-comment:Try 1. e4-d4\r\n\r\nnow.]\r\n"
                                 "1. e3-b3 d1-d3\r\n[|Or 1. e4-d4 a4-b4.]\r\n2. e4-d4 ---\r\n"));

  EXPECT_EQ(record.rules, Rules());
  EXPECT_THAT(record.tags, ElementsAre(Pair("attackers", "Ann")));
  EXPECT_EQ(record.comment, "Try 1. e4-d4\n\nnow.");
  EXPECT_EQ(
      record.moves,
      (RecordedLine{{move("e3-b3")}, {move("d1-d3"), "Or 1. e4-d4 a4-b4."}, {move("e4-d4")}}));
  EXPECT_EQ(record.reason, StatedReason::kResignation);
  EXPECT_EQ(checked(record, brainking()).result, Result::kWhite);
}

TEST(Otg, AddressesVariationsAsOpenTaflDoes) {
  const std::string turns =
      "1. e3-b3 d1-d3\n"
      "\n1b.1.1a. ..... f1-f3\n[Better.]\n1b.1.2a. e4-d4 a4-b4\n"
      "\n1b.1.2a.1.1a. ..... a6-b6\n"
      "\n1b.2.1a. ..... i4-h4\n";
  const RecordedLine nested{
      {move("f1-f3"), "Better."}, {move("e4-d4")}, {move("a4-b4"), "", {{{move("a6-b6")}}}}};

  const RecordedGame record = parse_record(brainking_otg(turns));

  EXPECT_THAT(record.moves.at(1).variations, ElementsAre(nested, line_of({move("i4-h4")})));
  EXPECT_THAT(to_otg(record, brainking()), testing::EndsWith(turns));
}

TEST(Otg, NamesWhatIsWrong) {
  const auto reading = [](const std::string& turns) {
    return [=] { replay(parse_record(brainking_otg(turns)), brainking()); };
  };
  std::string deep = "1a.";
  for (int depth = 0; depth <= kMaxVariationDepth; ++depth) deep += "1.1a.";

  EXPECT_THAT(reading("1. e3-b3\n[never closed"), refuses("line 3: this [ is never closed"));
  EXPECT_THAT(reading("1. e3-b3 k1-k3"), refuses("line 2: 'k1-k3' belongs to a larger board"));
  EXPECT_THAT(reading("1. e3-b3\n4a.1.1a. e4-d4"), refuses("'4a.1.1a.' replaces no move"));
  EXPECT_THAT(reading("1. e3-b3\n1c.1.1a. e4-d4"), refuses("not a turn's number"));
  EXPECT_THAT(reading("1. e3-b3\n1a.1.1a. e4-d4 d1-d9"),
              refuses("instead of move 1 (e3-b3): move 2 (d1-d9) is illegal"));
  EXPECT_THAT(reading("1. e3-b3\n" + deep + " e4-d4"), refuses("deeper than the limit"));
}

TEST(Otg, WritesCapturesAndKeepsTextInsideItsBrackets) {
  RecordedGame record = record_of(game_from(brainking(), "/9/9/1Tt6/9/9/3T5/6K2/9/8t/ w", "d6-d3"));
  record.moves[0].comment = "a]b|c[\x1b";

  EXPECT_THAT(to_otg(record, brainking()), HasSubstr("1. d6-d3xc3\n[a&#93;b&#124;c&#91; ]\n"));
}

TEST(Otg, KeepsItsTagsWhateverTheFirstIsCalled) {
  EXPECT_THAT(parse_record("[player1:Ann]\n[player_2:Bo]\n1. e3-b3").tags,
              ElementsAre(Pair("player1", "Ann"), Pair("player_2", "Bo")));
}

}  // namespace
}  // namespace tablut
