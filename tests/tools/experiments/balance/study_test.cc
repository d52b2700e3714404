#include "tools/experiments/balance/study.h"

#include <gmock/gmock.h>

#include "core/base/builtin.h"
#include "tests/support/architectures.h"
#include "tests/support/refusal.h"
#include "tests/support/scratch.h"

namespace tablut {
namespace {

using testing::ElementsAre;

class Studies : public testing::Test {
 protected:
  [[nodiscard]] Study study_of(std::string_view text) const {
    return load_study(scratch_.write("study.toml", text));
  }

  [[nodiscard]] std::vector<std::string> names_in(std::string_view text) const {
    std::vector<std::string> names;
    for (const NamedRules& variant : study_of(text).variants) names.push_back(variant.name);
    return names;
  }

  Scratch scratch_;
};

TEST_F(Studies, ListsMakeAGridAndRulesThatComeAgainArePassedOver) {
  EXPECT_THAT(
      names_in(R"(
      [[variant]]
      [[variant]]
      first = ["white", "black"]
      king_armed = ["no", "yes"]
      [[variant]]
      name = "Bologna"
      repetition_count = [2, 3]
      rules = "ashton")"),
      ElementsAre("brainking", "brainking with king_armed=yes", "brainking with first=black",
                  "brainking with first=black, king_armed=yes", "Bologna, repetition_count=2",
                  "Bologna, repetition_count=3"));
}

TEST_F(Studies, ANameThatIsLostToRepeatedRulesIsNoted) {
  EXPECT_THAT(study_of("[[variant]]\n[[variant]]\n[[variant]]\nname = 'Ours'").notes,
              ElementsAre("“Ours” has the same rules as “brainking”, and is measured under that "
                          "name."));
}

TEST_F(Studies, TheBudgetDoublesWithinItsLimit) {
  const Study study = study_of("positions = 100\nmax_positions = 500\n[[variant]]");

  EXPECT_EQ(study.budget_after(200), 400);
  EXPECT_EQ(study.budget_after(400), std::nullopt);
}

TEST_F(Studies, TakeTrainingKeysAndFindFilesBesideThem) {
  scratch_.write("mine.toml", "camps = true");
  const Study study = study_of(
      "\xef\xbb\xbfMinutes = 2\r\nconfig = 'smoke'\r\n\r\n[network]\r\nblocks = 2\r\n[Measure]\r\n"
      "visits = [64, 8]\r\nnodes = []\r\n[[Variant]]\r\nrules = 'mine.toml'\r\n");

  const RunConfig config = study.run_config(study.variants.at(0).rules, 2);
  EXPECT_EQ(config.minutes, 2);
  EXPECT_EQ(config.seed, 2);
  EXPECT_EQ(config.network, conv_of(2, 16, 16));
  EXPECT_TRUE(config.rules.camps);
  EXPECT_THAT(study.measure.visits, ElementsAre(8, 64));
  EXPECT_THAT(study.measure.nodes, ElementsAre());
}

TEST_F(Studies, NameEachMistake) {
  const std::string grid =
      "[[variant]]\nmax_plies = [1,2,3,4,5,6,7,8,9]\nrepetition_count = [2,3,4,5,6]";
  for (const auto& mistake : std::vector<std::pair<std::string, std::string>>{
           {"seeds = 2", "no [[variant]]"},
           {"[variant]\nfirst = 'black'", "line 2: each variant begins with [[variant]]"},
           {"[[variant]]\n[[variant]]\nking_arms = 'yes'", "variant 2: line 3: unknown key"},
           {"[[variant]]\nrules = 'ashtn'", "did you mean 'ashton'"},
           {"[[variant]]\nfirst = []", "'first' has no value"},
           {"[[variant]]\nstart = '/K8/9/9/9/9/9/9/9/t8/'", "variant 1: "},
           {"[[variant]]\nname='a'\n[[variant]]\nname='a'\ncamps=true", "two variants are named"},
           {"games = 5\n[[variant]]", "did you mean 'measure.games'"},
           {"minutes = -1\n[[variant]]", "line 1: minutes: '-1' is not a number"},
           {"seeds = [1, 2]\n[[variant]]", "line 1: seeds: "},
           {"network.channels = 40\n[[variant]]", "multiple of 16"},
           {"measure.visits = [0]\n[[variant]]", "measure.visits"},
           {"measure.games = 2\n[[variant]]", "too few for 3 seeds"},
           {"minutes = 1\nmax_positions = 9\n[[variant]]", "needs a budget in positions"},
           {"positions = 10\nmax_positions = 9\n[[variant]]", "less than the 10 positions"},
           {"from = 'nowhere'\n[[variant]]", "is none of nothing, shipped"},
           {"a.b.c.d.e.f.g.h.i.j.k = 1", "nested more than 8"},
           {grid + "\nfirst=['white','black']\nking_armed=['no','anvil','yes']", "256 variants"}}) {
    EXPECT_THAT([&] { return study_of(mistake.first); }, refuses(mistake.second)) << mistake.first;
  }
}

TEST_F(Studies, TheBuiltInOnesAreSound) {
  EXPECT_THAT(builtin_names("studies"),
              ElementsAre("adapted", "full", "presets", "small", "unseen"));
  for (const Preset& preset : presets()) {
    EXPECT_THAT(load_study("presets").variants,
                testing::Contains(testing::Field(&NamedRules::name, preset.name)));
  }
  EXPECT_EQ(load_study("small").variants.size(), 3);
  EXPECT_EQ(load_study("full").variants.size(), 9);
}

}  // namespace
}  // namespace tablut
