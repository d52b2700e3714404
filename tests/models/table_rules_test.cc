// What a table network is told of the rules, and how it grows.
#include <gmock/gmock.h>

#include <set>

#include "core/rule_sentences.h"
#include "models/checkpoint.h"
#include "models/families.h"
#include "models/probes.h"
#include "models/table/features.h"
#include "models/table/traits.h"
#include "tests/models/specimens.h"
#include "tests/support/architectures.h"
#include "tests/support/games.h"

namespace tablut::table {
namespace {

TEST(Traits, TellApartAllRulesThatPlayDifferently) {
  Random random(1);
  int told = 0;
  for (int trial = 0; trial < 3000; ++trial) {
    const Rules one = random_rules(random);
    Rules other = one;
    const std::string change = random_element(random, differences(random_rules(random), one));
    settings_of(other).assign(change);
    // The position shows who moves.
    if (change.starts_with("first") || rule_sentences(one) == rule_sentences(other)) continue;
    ++told;
    ASSERT_NE(traits_of(one), traits_of(other)) << describe(one) << ", and then " << change;
  }
  EXPECT_GT(told, 1000);
  EXPECT_TRUE(traits_of(Rules()).none());
}

TEST(TableFeatures, HaveARowForEachOfTheLastPliesBeforeEachKindOfLimit) {
  std::set<int> rows;
  for (const std::vector<std::string>& limit :
       std::vector<std::vector<std::string>>{{"max_plies=300"},
                                             {"max_plies=300", "ply_limit=white-loses"},
                                             {"max_quiet_plies=300"}}) {
    const Variant& rules = variant("brainking", limit);
    const auto row_at = [&](int plies) {
      return std::ranges::max(
          features_of(rules, {rules.start(), false, plies, plies}, Detail::kCoarse).limit_rows);
    };
    EXPECT_EQ(row_at(0), 0) << "the limit is out of sight";
    EXPECT_EQ(row_at(285) - row_at(299), 14);
    for (int plies = 45; plies < 300; ++plies) rows.insert(row_at(plies));
  }
  EXPECT_EQ(rows.size(), kCoarseRows[kLimits] - 3);
  EXPECT_LT(*rows.rbegin() - *rows.begin(), kCoarseRows[kLimits]);
}

TEST(TableNetwork, AnswersAsBeforeWhenItHasGrown) {
  const Variant rules(load_rules("saami"));
  const Weights small = lively_weights(table_of(16, 1), 1);
  const auto expected = answers(*make_evaluator(rules, small, Device()), rules, 30);

  for (const Architecture& larger : {table_of(48, 1), table_of(16, 3), table_of(32, 2)}) {
    const auto got =
        answers(*make_evaluator(rules, grown(small, larger, 2).value(), Device()), rules, 30);
    for (std::size_t row = 0; row < got.size(); ++row) {
      ASSERT_NEAR(got[row].chances.white, expected[row].chances.white, 0.02) << describe(larger);
      // Only the differences between logits matter.
      const std::size_t last = got[row].moves.size() - 1;
      ASSERT_NEAR(got[row].logits[0] - got[row].logits[last],
                  expected[row].logits[0] - expected[row].logits[last], 0.15)
          << describe(larger);
    }
  }
  EXPECT_FALSE(grown(random_weights(table_of(32, 1), 1), table_of(16, 2), 1));
  EXPECT_FALSE(grown(small, table_of(16, 1, 2), 1)) << "fine tables have other rows";
  EXPECT_FALSE(grown(small, conv_of(1, 16, 16), 1));
}

}  // namespace
}  // namespace tablut::table
