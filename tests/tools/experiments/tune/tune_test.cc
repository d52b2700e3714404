#include <gmock/gmock.h>

#include "core/base/random.h"
#include "tests/support/refusal.h"
#include "tools/arena/student.h"
#include "tools/experiments/tune/candidates.h"
#include "tools/experiments/tune/pool.h"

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

TEST(Student, GivesTheTablesValues) {
  EXPECT_NEAR(student_bound(1, 0.95), 12.706, 1e-3);
  EXPECT_NEAR(student_bound(4, 0.95), 2.776, 1e-3);
  EXPECT_NEAR(student_bound(30, 0.99), 2.750, 1e-3);
}

TEST(Gains, TheirIntervalsHoldTheTruthNineteenTimesInTwenty) {
  Random random(1);
  std::normal_distribution<double> luck(0, 70);
  int held = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    std::vector<double> elos{0, 0, 0, 50, 50, 50, -20, -20, -20};
    for (double& elo : elos) elo += luck(random);
    const Interval interval = gains_over_base(elos, 3)[1].interval.value();
    held += interval[0] <= 50 && 50 <= interval[1] ? 1 : 0;
  }

  EXPECT_NEAR(held, 1900, 30);
  EXPECT_FALSE(gains_over_base(std::vector{0.0, 50.0}, 1)[1].interval);
}

}  // namespace
}  // namespace tablut
