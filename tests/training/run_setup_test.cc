#include "training/run_setup.h"

#include <gmock/gmock.h>

#include "core/builtin.h"
#include "tests/support/refusal.h"
#include "tests/support/scratch.h"

namespace tablut {
namespace {

class RunSetup : public testing::Test {
 protected:
  RunConfig open(const std::optional<std::string>& config,
                 const std::vector<std::string>& assignments = {},
                 const std::optional<std::string>& from = {}) {
    return open_run(run_, {.config = config, .from = from, .assignments = assignments});
  }

  Scratch scratch_;
  RunDirectory run_{scratch_ / "run"};
};

TEST_F(RunSetup, EveryPresetOpensAndItsResolvedConfigReadsBack) {
  EXPECT_THAT(builtin_names("training"), testing::ElementsAre("cpu", "gpu", "quickstart", "smoke"));
  for (const std::string& preset : builtin_names("training")) {
    run_ = RunDirectory(scratch_ / preset);
    const RunConfig config = open(preset, {"rules=corner", "seed=9007199254740993"});

    EXPECT_THAT(run_.checkpoint_steps(), testing::ElementsAre(0));
    EXPECT_THAT(differences(open({}), config), testing::IsEmpty());
  }
}

TEST_F(RunSetup, AMistakeLeavesNothingBehind) {
  EXPECT_THAT([&] { open("smoke", {"training.bach=3"}); },
              refuses("did you mean 'training.batch'?"));
  EXPECT_THAT([&] { open("smoke", {"batch=3"}); }, refuses("did you mean 'training.batch'?"));
  EXPECT_THAT([&] { open("smoke", {"minutes=nan"}); }, refuses("'nan' is not a number"));
  EXPECT_THAT([&] { open("smoke", {"network.channels=20"}); }, refuses("multiple of 16"));
  EXPECT_THAT([&] { open("smok"); }, refuses("did you mean 'smoke'?"));
  EXPECT_FALSE(std::filesystem::exists(run_.root()));
}

TEST_F(RunSetup, OtherRulesOrAnotherArchitectureAreRefused) {
  open("smoke");
  const std::string stored = read_bytes(run_.config());

  EXPECT_THAT(
      [&] { open("smoke", {"rules.king_armed=yes"}); },
      refuses("rules are brainking, so it cannot go on with brainking with king_armed=yes"));
  EXPECT_THAT([&] { open("smoke", {"network.blocks=2"}); },
              refuses("has blocks=1, so it cannot go on with blocks=2"));
  EXPECT_EQ(read_bytes(run_.config()), stored);
  EXPECT_EQ(open("smoke", {"search.simulations=5"}).search.simulations, 5);
}

TEST_F(RunSetup, AModelGivesANewRunItsNetworkAndRules) {
  open("smoke", {"rules=ashton", "seed=5"});
  const RunDirectory source = std::exchange(run_, RunDirectory(scratch_ / "child"));

  EXPECT_THAT([&] { open("cpu", {"network.blocks=4"}, source.root()); }, refuses("cannot change"));
  EXPECT_EQ(describe(open("cpu", {}, source.root()).rules), "ashton");
  EXPECT_EQ(read_checkpoint(run_.checkpoint(0)).weights.tensors,
            read_checkpoint(source.checkpoint(0)).weights.tensors);
}

TEST_F(RunSetup, ResumingDoesNotNeedTheModelThatTheRunBeganFrom) {
  open("smoke");

  EXPECT_EQ(open("cpu", {}, scratch_ / "gone.h5").network.blocks, 1);
}

TEST_F(RunSetup, ARenamedCheckpointIsRefused) {
  open("smoke");
  std::filesystem::copy(run_.checkpoint(0), run_.checkpoint(50));

  EXPECT_THAT([&] { open({}); }, refuses("it holds step 0; move it away"));
}

TEST_F(RunSetup, AConfigWrittenByHandIsKept) {
  run_.create();
  scratch_.write("run/config.toml", "seed = 4  # Lucky.\n");

  EXPECT_EQ(open({}, {"minutes=2"}).seed, 4);
  EXPECT_EQ(read_bytes(run_.config_backup()), "seed = 4  # Lucky.\n");
}

TEST_F(RunSetup, SomeoneElsesConfigIsNotOverwritten) {
  run_.create();
  const std::string path = scratch_.write("run/config.toml", "title = 'My blog'\n");

  EXPECT_THAT([&] { open("smoke"); }, refuses("unknown key 'title'"));
  EXPECT_EQ(read_bytes(path), "title = 'My blog'\n");
}

TEST_F(RunSetup, WithNoSoundCheckpointNothingIsMovedOrBegunAgain) {
  open("smoke");
  std::filesystem::resize_file(run_.checkpoint(0), 500);

  EXPECT_THAT([&] { open("smoke"); }, refuses("no sound checkpoint"));
  EXPECT_EQ(std::filesystem::file_size(run_.checkpoint(0)), 500);
}

}  // namespace
}  // namespace tablut
