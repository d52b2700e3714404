#include "core/rule_examples.h"

#include <gmock/gmock.h>

#include "core/rule_sentences.h"
#include "tests/support/games.h"

namespace tablut {
namespace {

std::vector<std::string> captions_under(std::string_view preset) {
  std::vector<std::string> captions;
  for (const RuleExample& example : rule_examples(variant(preset)))
    captions.push_back(example.caption);
  return captions;
}

TEST(RuleExamples, SayWhatTheRulesDo) {
  EXPECT_THAT(captions_under("brainking"),
              testing::IsSupersetOf(
                  {"Along a rank: allowed.", "Over a piece: not allowed.", "Closing in: a capture.",
                   "Moving between two: nothing happens.", "The king closes in: nothing happens.",
                   "The king returns: not allowed.", "To the edge: White wins.",
                   "Two soldiers: nothing happens.", "Four soldiers: Black wins."}));
  EXPECT_THAT(
      captions_under("ashton"),
      testing::IsSupersetOf({"Across a camp: not allowed.", "Black crosses it: not allowed.",
                             "Against the throne: a capture.", "Against a camp: a capture.",
                             "The king closes in: a capture.", "Two soldiers: Black wins."}));
  EXPECT_THAT(captions_under("corner"),
              testing::IsSupersetOf({"To the edge: nothing happens.", "To a corner: White wins.",
                                     "Against a corner: a capture."}));
}

TEST(RuleExamples, ShowTheBasicsUnderEveryPreset) {
  for (const Preset& preset : presets()) {
    EXPECT_THAT(captions_under(preset.name),
                testing::IsSupersetOf({"Along a rank: allowed.", "Closing in: a capture.",
                                       "Moving between two: nothing happens.",
                                       "Four soldiers: Black wins."}))
        << preset.name;
  }
}

TEST(RuleExamples, AreBoardsThatCanAriseAndBelongToASentence) {
  Random random(3);
  for (int i = 0; i < 200; ++i) {
    const Variant rules(random_rules(random));
    const std::vector<RuleSentence> sentences = rule_sentences(rules.rules());
    for (const RuleExample& example : rule_examples(rules)) {
      EXPECT_NO_THROW(rules.check(example.board)) << example.caption;
      EXPECT_TRUE(!example.caption.ends_with("not allowed.") || example.topic == "Moves" ||
                  example.topic == "Throne" || example.topic == "Camps")
          << example.caption;
      EXPECT_THAT(sentences,
                  testing::Contains(testing::Field(&RuleSentence::topic, example.topic)));
    }
  }
}

}  // namespace
}  // namespace tablut
