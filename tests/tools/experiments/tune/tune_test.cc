#include <gmock/gmock.h>

#include "tests/support/refusal.h"
#include "tools/experiments/tune/candidates.h"

namespace tablut {
namespace {

std::vector<Candidate> candidates(const std::vector<std::string>& tries) {
  return candidates_for({.config = "smoke", .from = {}, .assignments = {}}, tries);
}

TEST(Candidates, AreTheBaseAndEveryCombinationThatIsNew) {
  std::vector<std::string> names;
  for (const Candidate& candidate : candidates({"search.simulations=8,9  network.width=16,32"}))
    names.push_back(candidate.name);

  EXPECT_THAT(names, testing::ElementsAre("base", "search.simulations=8 network.width=32",
                                          "search.simulations=9 network.width=16",
                                          "search.simulations=9 network.width=32"));
}

TEST(Candidates, ShareAFolderOnlyIfTheyShareTheirSettingsAndSeed) {
  const std::vector<Candidate> first = candidates({"training.reuse=1,2"});
  const std::vector<Candidate> second = candidates({"training.reuse=2.0"});

  EXPECT_EQ(first[2].run_path("out", 1), second[1].run_path("out", 1));
  EXPECT_NE(first[2].run_path("out", 1), first[1].run_path("out", 1));
  EXPECT_NE(first[2].run_path("out", 1), first[2].run_path("out", 0));
}

TEST(Candidates, ThatCannotBeComparedAreRefused) {
  EXPECT_THAT([] { candidates({"reuse"}); }, refuses("not KEY=VALUE"));
  EXPECT_THAT([] { candidates({"training.reus=2"}); }, refuses("did you mean"));
  EXPECT_THAT([] { candidates({"rules=ashton"}); }, refuses("share their rules"));
  EXPECT_THAT([] { candidates({"search.simulations=8"}); }, refuses("no --try differs"));
  EXPECT_THAT([] { candidates({"a=1,2,3,4,5 b=1,2,3,4,5 c=1,2,3"}); }, refuses("at most 64"));
}

}  // namespace
}  // namespace tablut
