#include "training/config/run_setup.h"

#include <gmock/gmock.h>

#include "core/base/builtin.h"
#include "tests/support/architectures.h"
#include "tests/support/games.h"
#include "tests/support/refusal.h"
#include "tests/support/scratch.h"

namespace tablut {
namespace {

class RunSetup : public testing::Test {
 protected:
  RunConfig open(const std::optional<std::string>& config,
                 const std::vector<std::string>& assignments = {},
                 const std::optional<std::string>& from = {}) {
    return open_run(run_, {.config = config, .from = from, .assignments = assignments},
                    [](const Weights& /*teacher*/, const RunConfig& pupil) {
                      return random_weights(pupil.network, 0);
                    });
  }

  Scratch scratch_;
  RunDirectory run_{scratch_ / "run"};
};

TEST_F(RunSetup, EveryPresetOpensAndItsResolvedConfigReadsBack) {
  EXPECT_THAT(builtin_names("training"),
              testing::ElementsAre("cpu", "general", "gpu", "quickstart", "smoke", "specialist"));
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
  EXPECT_THAT([&] { open("smoke", {"network.layers=2"}); },
              refuses("has layers=1, so it cannot go on with layers=2"));
  EXPECT_THAT([&] { open("smoke", {"network.family=conv"}); },
              refuses("has family=table, so it cannot go on with family=conv"));
  EXPECT_EQ(read_bytes(run_.config()), stored);
  EXPECT_EQ(open("smoke", {"search.simulations=5"}).search.simulations, 5);
}

TEST_F(RunSetup, AModelGivesANewRunItsNetworkAndRules) {
  open("smoke", {"rules=ashton", "seed=5"});
  const RunDirectory source = std::exchange(run_, RunDirectory(scratch_ / "child"));

  EXPECT_EQ(describe(open("cpu", {}, source.root()).rules), "ashton");
  EXPECT_EQ(read_checkpoint(run_.checkpoint(0)).weights.tensors,
            read_checkpoint(source.checkpoint(0)).weights.tensors);
  EXPECT_EQ(read_origin(run_)->from, source.root());
  EXPECT_EQ(read_origin(run_)->distilled_positions, 0);
  EXPECT_EQ(read_origin(source)->from, std::nullopt);
  EXPECT_EQ(read_origin(source)->program_version, kVersion);
}

TEST(RunConfig, ATrainedNetworkIsSavedFarLessOftenThanAFreshOne) {
  const RunConfig config = usual_config("table");
  const auto saves_in_a_million = [&](double inherited) {
    int saves = 0;
    for (TrainingProgress progress{.inherited_positions = inherited}; progress.positions_used < 1e6;
         ++saves)
      progress.positions_used += config.refresh_positions(progress);
    return saves;
  };

  EXPECT_GT(saves_in_a_million(0), 100);
  EXPECT_THAT(saves_in_a_million(1e8), testing::AllOf(testing::Gt(10), testing::Lt(20)));
}

TEST_F(RunSetup, AModelOfAnotherFamilyOrSizeIsDistilled) {
  for (const auto& [assignment, expected] : {std::pair("network.family=table", table_of(32, 2)),
                                             std::pair("network.blocks=1", conv_of(1, 32, 64))}) {
    run_ = RunDirectory(scratch_ / assignment);
    const RunConfig config = open("cpu", {assignment}, data_file("brainking-v1.h5"));

    EXPECT_EQ(read_checkpoint(run_.checkpoint(0)).weights.architecture, expected);
    EXPECT_EQ(read_origin(run_)->network, "3 blocks of 32 channels");
    EXPECT_EQ(read_origin(run_)->distilled_positions, config.training.distil_positions);
    EXPECT_EQ(open("cpu", {assignment}, data_file("brainking-v1.h5")).network, expected);
  }
}

TEST_F(RunSetup, TheFamilyIsTheDevicesUnlessAKeyChoosesOne) {
  const auto network = [](const std::vector<std::string>& assignments, Device device = {}) {
    return resolve_config({.config = "smoke",
                           .from = {},
                           .assignments = assignments,
                           .usual_family = default_family(device)})
        .network;
  };

  EXPECT_EQ(network({}), table_of(16, 1));
  EXPECT_EQ(network({}, {.cuda = true}), conv_of(1, 16, 16));
  EXPECT_EQ(network({"slurm.gpus=1"}), conv_of(1, 16, 16));
  EXPECT_EQ(network({"network.family=Table"}, {.cuda = true}), table_of(16, 1));
  EXPECT_EQ(network({"network.blocks=2"}), conv_of(2, 16, 16));
  EXPECT_THAT([&] { network({"network.blocks=2", "network.width=32"}); },
              refuses("another key has chosen conv"));
  EXPECT_THAT([&] { network({"network.family=tree"}); }, refuses("not one of conv, table"));
}

TEST_F(RunSetup, AVersionOneRunKeepsItsFamilyAndSettings) {
  std::filesystem::copy(data_file("run-v1"), run_.root(), std::filesystem::copy_options::recursive);
  const RunConfig config = open({});

  EXPECT_EQ(config.network, conv_of(1, 16, 16));
  EXPECT_EQ(config.training.weight_decay, 0.05);
  EXPECT_EQ(config.training.refresh_share, 0);
  EXPECT_THAT(
      notes_on_changes(run_, config),
      testing::ElementsAre(testing::ContainsRegex("now positions=0, .*network.family=conv")));
  EXPECT_EQ(open("smoke").network, config.network);
  EXPECT_FALSE(read_origin(run_));
}

TEST_F(RunSetup, EachChangeFromAConfigThatWasCutShortIsNamed) {
  const auto notes_when_cut = [&] {
    const std::string whole = read_bytes(run_.config());
    std::ofstream(run_.config()) << whole.substr(0, whole.find("[training]"));
    return notes_on_changes(run_, open({}));
  };
  const auto names_the_batch = testing::Contains(testing::HasSubstr("training.batch=128"));

  EXPECT_THAT(notes_on_changes(run_, open("smoke")), testing::IsEmpty());
  EXPECT_THAT(notes_when_cut(), names_the_batch);
  run_ = RunDirectory(scratch_ / "old");
  std::filesystem::copy(data_file("run-v1"), run_.root(), std::filesystem::copy_options::recursive);
  EXPECT_THAT(notes_when_cut(), names_the_batch);
}

TEST_F(RunSetup, ResumingDoesNotNeedTheModelThatTheRunBeganFrom) {
  open("smoke");

  EXPECT_EQ(open("cpu", {}, scratch_ / "gone.h5").network, table_of(16, 1));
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
