#include "core/rules.h"

#include <gmock/gmock.h>

#include "core/base/builtin.h"
#include "core/perft.h"
#include "core/rule_sentences.h"
#include "tests/support/games.h"
#include "tests/support/refusal.h"
#include "tests/support/scratch.h"

namespace tablut {
namespace {

Rules rules_in_file(const std::string& bytes) {
  const Scratch scratch;
  return load_rules(scratch.write("mine.toml", bytes));
}

TEST(Rules, TheDefaultsAreBrainKing) { EXPECT_EQ(load_rules("BrainKing"), Rules()); }

TEST(Rules, AreNamedAfterTheNearestPreset) {
  EXPECT_THAT(
      builtin_names("rules"),
      testing::ElementsAre("ashton", "brainking", "corner", "linnaeus", "sea-battle", "saami",
                           "saami-2026", "market", "sea-battle-nielsen", "bga-corner", "bga-border",
                           "brainking-fair", "brainking-outposts"));
  for (const std::string& name : builtin_names("rules"))
    EXPECT_EQ(describe(load_rules(name)), name);
  EXPECT_EQ(describe(variant("ashton", {"first=black"}).rules()), "ashton with first=black");
}

TEST(Rules, AreLoadedFromWhatIsPrintedForThem) {
  Random random(2);
  for (int i = 0; i < 100; ++i) {
    const Rules rules = random_rules(random);
    EXPECT_EQ(load_rules(describe(rules)), rules);
  }
}

TEST(Rules, ThatAreToldAlikePlayAlike) {
  Random random(3);
  int alike = 0;
  for (int i = 0; i < 400; ++i) {
    const Variant one(random_rules(random));
    Rules changed = one.rules();
    settings_of(changed).assign(random_element(random, differences(random_rules(random), changed)));
    if (rule_sentences(changed) != rule_sentences(one.rules())) continue;
    ++alike;
    const Variant other(changed);
    for (int round = 0; round < 20; ++round) {
      const Game game = random_game(one, random);
      ASSERT_EQ(perft(game, 3), perft(Game(other, game.position()), 3)) << describe(changed);
    }
  }
  EXPECT_GT(alike, 10);
  EXPECT_LT(alike, 100);
}

TEST(Rules, ComeBackFromTomlAsTheyWent) {
  Random random(1);
  for (int i = 0; i < 200; ++i) {
    const Rules rules = random_rules(random);
    EXPECT_EQ(from_toml<Rules>(to_toml(rules)), rules);
  }
}

TEST(Rules, ReadTheSameHoweverTheyWereSaved) {
  const Rules armed = variant("brainking", {"king_armed=yes"}).rules();
  for (const char* bytes :
       {"king_armed = \"yes\"", "\xEF\xBB\xBF# Mine\r\n\r\nking_armed='yes'\r\n",
        "\rKING_ARMED = \"Yes\"\r"}) {
    EXPECT_EQ(rules_in_file(bytes), armed) << bytes;
  }
}

TEST(Rules, NameWhatIsWrong) {
  const auto reading = [](const std::string& bytes) { return [=] { rules_in_file(bytes); }; };

  EXPECT_THAT(reading("\nking_armd = 'yes'"),
              refuses("mine.toml: line 2: unknown key 'king_armd' (did you mean 'king_armed'?)"));
  EXPECT_THAT(reading("escape = 'door'"), refuses("escape: 'door' is not one of edge, corner"));
  EXPECT_THAT(reading("repetition_count = 1"), refuses("'1' is not a whole number from 2"));
  EXPECT_THAT(reading("max_plies = 2.5"), refuses("'2.5' is not a whole number"));
  EXPECT_THAT(reading("camps = [true]"), refuses("'camps' must be"));
  EXPECT_THAT(reading("camps = true\nCAMPS = false"), refuses("set twice"));
  EXPECT_THAT(reading("My rules\ncamps = true"), refuses("line 1: 'My rules' is not TOML"));
  EXPECT_THAT(reading("escape = edge"), refuses("text needs quotes"));
  EXPECT_THAT(reading("\nrègle = 1"), refuses("line 2: 'règle = 1' is not TOML: only ASCII"));
  EXPECT_THAT(reading("escape = 'côté' # à voir"), refuses("'côté' is not one of"));
  EXPECT_THAT([] { load_rules("ashtn"); }, refuses("did you mean 'ashton'?"));
}

TEST(Rules, DeepNestingIsRefused) {
  std::string key = "a";
  while (key.size() < 16'000) key += ".a";

  EXPECT_THAT([&] { rules_in_file(key + " = 1"); }, refuses("mine.toml"));
  EXPECT_THAT([] { rules_in_file("a = " + std::string(16'000, '[')); }, refuses("is not TOML"));
}

TEST(Rules, AStartMustBePlayable) {
  EXPECT_THAT([] { variant("brainking", {"start=/K8/9/9/9/9/9/9/9/8t/"}); },
              refuses("already over"));
}

}  // namespace
}  // namespace tablut
