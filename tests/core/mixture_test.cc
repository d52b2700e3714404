#include "core/mixture.h"

#include <gmock/gmock.h>

#include <map>
#include <set>

#include "core/variant.h"
#include "tests/support/refusal.h"

namespace tablut {
namespace {

Mixture mixture_of(std::initializer_list<std::string_view> assignments) {
  Mixture mixture;
  for (const std::string_view assignment : assignments) settings_of(mixture).assign(assignment);
  return mixture;
}

TEST(Mixture, PlaysPresetsByTheirWeightsBesideTheRunsOwnRules) {
  const Mixture mixture = mixture_of({"presets=Saami:3, ashton"});
  Random random(1);
  std::map<std::string, int> counts;
  for (int i = 0; i < 1000; ++i) ++counts[describe(mixture.draw(Rules(), random))];

  EXPECT_EQ(counts.size(), 3);
  EXPECT_NEAR(counts["saami"], 600, 60);
  EXPECT_NEAR(counts["brainking"], 200, 50);
  EXPECT_TRUE(mixture.covers(Rules(), load_rules("ashton")));
  EXPECT_TRUE(mixture.covers(Rules(), load_rules("ashton with first=black")));
  EXPECT_FALSE(mixture.covers(Rules(), load_rules("corner")));
  EXPECT_EQ(from_toml<Mixture>(to_toml(mixture)), mixture);
  EXPECT_EQ(mixture_of({"presets=saami:2 all"}).presets.size(), presets().size());
  EXPECT_THAT([] { mixture_of({"presets=sami"}); }, refuses("did you mean 'saami'?"));
}

TEST(Mixture, ChangesEveryKeyAndGivesOnlyRulesThatCanBePlayed) {
  Rules any;
  for (const char* kind : {"changed_share=1", "random_share=1"}) {
    const Mixture mixture = mixture_of({kind});
    const Rules own = load_rules("corner");
    Random random(1);
    std::set<std::string> changed;
    for (int i = 0; i < 400; ++i) {
      const Variant drawn(mixture.draw(own, random));
      for (const std::string& change : differences(drawn.rules(), own))
        changed.insert(change.substr(0, change.find('=')));
    }
    EXPECT_THAT(changed, testing::UnorderedElementsAreArray(settings_of(any).names())) << kind;
  }
}

}  // namespace
}  // namespace tablut
