#include <gmock/gmock.h>

#include <csignal>

#include "core/base/text.h"
#include "tests/support/await.h"
#include "tests/support/games.h"
#include "tests/tools/cli/program_runner.h"
#include "training/data/run_checkpoints.h"
#include "training/data/run_directory.h"

namespace tablut {
namespace {

class TrainingCommands : public testing::Test {
 protected:
  [[nodiscard]] std::vector<std::string> run_to(const std::string& positions) const {
    return {"tablut",      "run",
            "--config",    "smoke",
            "--dir",       run_.root(),
            "--positions", positions,
            "--threads",   "2",
            "--set",       "training.checkpoint_seconds=0.1",
            "--set",       "selfplay.shard_seconds=0.1",
            "--set",       "training.keep_checkpoints=10000"};
  }

  void await_checkpoints(std::size_t count) const {
    await([&] { return run_.checkpoint_steps().size() >= count; });
  }

  Scratch scratch_;
  RunDirectory run_{scratch_ / "run"};
};

class Stages : public TrainingCommands, public testing::WithParamInterface<std::string> {};
INSTANTIATE_TEST_SUITE_P(TrainingCommands, Stages, testing::Values("conv", "table"),
                         [](const auto& test) { return test.param; });

TEST_P(Stages, OneAfterTheOtherLowerTheValidationLoss) {
  // Tables learn a few games by heart, and all that a very short search can teach is soon learnt.
  const bool table = GetParam() == "table";
  const int games = table ? 1500 : 60;
  std::vector<std::string> play{"tablut-selfplay",
                                "--dir",
                                run_.root(),
                                "--config",
                                "smoke",
                                "--games",
                                std::to_string(games),
                                "--set",
                                "replay.outcome_weight=0.95",
                                "--set",
                                "network.family=" + GetParam()};
  if (table) {
    play.insert(play.end(), {"--set", "search.simulations=32", "--set", "search.candidates=24",
                             "--set", "search.cheap_share=0", "--set", "training.batch=128"});
  }
  EXPECT_EQ(json_from(play)["games"], games);
  const auto trained =
      json_from({"tablut-train", "--dir", run_.root(), "--steps", "150", "--threads", "1"});

  EXPECT_EQ(json_from({"tablut", "inspect", run_.checkpoint(150)})["family"], GetParam());
  EXPECT_EQ(trained["steps"], 150);
  EXPECT_EQ(trained["checkpoint"], run_.checkpoint(150).string());
  EXPECT_LT(trained["validation_loss"],
            trained["validation_loss_before"].get<double>() - (table ? 0.25 : 0.5));
  const std::string metrics = read_bytes(run_.metrics());
  EXPECT_EQ(nlohmann::json::parse(lines_of(metrics).back())["steps"], 150);
  EXPECT_GT(json_from({"tablut-train", "--dir", run_.root(), "--threads", "1"})["steps"], 150);
}

TEST_P(Stages, SideBySideFeedEachOther) {
  Program self_play({"tablut-selfplay", "--dir", run_.root(), "--config", "smoke", "--minutes", "5",
                     "--threads", "1", "--set", "network.family=" + GetParam()});
  await_checkpoints(1);
  Program trainer(
      {"tablut-train", "--dir", run_.root(), "--follow", "--minutes", "5", "--threads", "1"});
  await([&] {
    return std::ranges::any_of(run_.shards(),
                               [](const auto& shard) { return ShardName::of(shard)->steps > 0; });
  });

  for (Program* program : {&self_play, &trainer}) {
    program->signal(SIGTERM);
    EXPECT_EQ(program->wait().status, 0);
  }
}

TEST_F(TrainingCommands, RunGoesOnWhereItEnded) {
  const auto first = json_from(run_to("1000"));
  const auto second = json_from(run_to("3000"));

  EXPECT_GT(first["steps"], 0);
  EXPECT_GT(second["steps"], first["steps"]);
  EXPECT_GT(second["games"], first["games"]);
  EXPECT_EQ(second["against_start"]["games"], 20);
  EXPECT_EQ(json_from({"tablut", "inspect", run_.root()})["positions"], second["positions"]);
}

TEST_F(TrainingCommands, ABudgetInPositionsIsForTheWholeRun) {
  const auto train_to = [&](const std::string& positions) {
    return json_from({"tablut", "run", "--config", "smoke", "--dir", run_.root(), "--threads", "1",
                      "--positions", positions});
  };
  const auto first = train_to("3000");

  // The eight games in play are finished, each in at most 80 plies.
  EXPECT_THAT(first["positions"], testing::AllOf(testing::Ge(3000), testing::Le(3000 + 8 * 80)));
  EXPECT_EQ(train_to("3000")["steps"], first["steps"]);
  EXPECT_GE(train_to("5000")["positions"], 5000);
}

TEST_F(TrainingCommands, ARunBeginsFromANetworkOfAnotherFamilyAndSaysSo) {
  json_from({"tablut", "run", "--config", "smoke", "--dir", run_.root(), "--positions", "200",
             "--from", data_file("brainking-v1.h5"), "--set", "network.family=table"});

  const auto run = json_from({"tablut", "inspect", run_.root()});
  EXPECT_EQ(run["family"], "table");
  EXPECT_EQ(run["origin"]["from"]["distilled_positions"], 2000);
}

TEST_F(TrainingCommands, AStintThatSpoilsAModelLeavesTheModel) {
  const Exit exit = Program({"tablut", "run", "--config", "smoke", "--dir", run_.root(), "--from",
                             "brainking", "--positions", "2000", "--set",
                             "training.warm_up_share=0", "--set", "training.learning_rate=0.02"})
                        .wait();

  EXPECT_THAT(exit.out, testing::HasSubstr("goes back to the earlier one")) << exit.err;
  EXPECT_THAT(exit.out, testing::Not(testing::HasSubstr(" match ")));
  const auto moves_by = [](const std::string& model) {
    return json_from(
        {"tablut", "analyze", "--model", model, "--visits", "50", "--threads", "1"})["moves"];
  };
  EXPECT_EQ(moves_by(run_.root()), moves_by("brainking"));
}

TEST_F(TrainingCommands, TuneTrainsEachSettingAndSeedOnceAndGivesIntervals) {
  const std::vector<std::string> tune{"tablut",      "tune",  "--out",   run_.root(),
                                      "--config",    "smoke", "--seeds", "2",
                                      "--positions", "300",   "--games", "12",
                                      "--visits",    "4",     "--try",   "search.simulations=4,8"};

  const auto settings = json_from(tune)["settings"];

  ASSERT_EQ(settings.size(), 2);
  EXPECT_EQ(settings[1]["setting"], "search.simulations=4");
  EXPECT_EQ(settings[1]["seed_elos"].size(), 2);
  const TrainingProgress progress = read_model(settings[1]["runs"][0]).progress;
  EXPECT_EQ(progress.stint_start, progress.steps) << "so that more training begins gently";
  EXPECT_LT(settings[1]["elo_interval"][0], settings[1]["elo"]);
  EXPECT_EQ(json_from(tune)["settings"][1]["seconds"], settings[1]["seconds"]);
}

TEST_F(TrainingCommands, TuneTrainsOnFromAModelAndKeepsThoseRunsApart) {
  std::vector<std::string> tune{"tablut",      "tune",  "--out",   run_.root(),
                                "--config",    "smoke", "--seeds", "1",
                                "--positions", "300",   "--games", "4",
                                "--visits",    "4",     "--try",   "search.simulations=4"};
  const std::string fresh = json_from(tune)["settings"][0]["runs"][0];
  tune.insert(tune.end(), {"--from", fresh});

  const std::string further = json_from(tune)["settings"][0]["runs"][0];

  EXPECT_NE(further, fresh);
  EXPECT_EQ(read_model(RunDirectory(further).checkpoint(0)).weights.tensors,
            read_model(fresh).weights.tensors);
}

TEST_F(TrainingCommands, AVersionOneRunResumes) {
  std::filesystem::copy(data_file("run-v1"), run_.root(), std::filesystem::copy_options::recursive);

  const auto resumed = json_from({"tablut", "run", "--dir", run_.root(), "--positions", "8000"});

  EXPECT_GT(resumed["steps"], 200);
  EXPECT_GT(resumed["games"], 4);
}

TEST_F(TrainingCommands, AVersionTwoRunResumes) {
  std::filesystem::copy(data_file("run-v2"), run_.root(), std::filesystem::copy_options::recursive);

  const auto resumed = json_from({"tablut", "run", "--dir", run_.root(), "--positions", "400"});

  EXPECT_GT(resumed["steps"], 0);
  EXPECT_GE(resumed["positions"], 400);
}

TEST_F(TrainingCommands, AVersionThreeRunResumesAndItsPageStaysWholeAndFresh) {
  std::filesystem::copy(data_file("run-v3"), run_.root(), std::filesystem::copy_options::recursive);
  const int steps = json_from({"tablut", "inspect", run_.root()})["steps"];

  json_from({"tablut-train", "--dir", run_.root(), "--steps", "7", "--threads", "1"});

  EXPECT_THAT(read_bytes(run_.report()),
              testing::AllOf(HasSubstr(fmt::format("{} steps on", steps + 7)),
                             HasSubstr("Elo (95%"), HasSubstr("begun from nothing")));
  EXPECT_GE(json_from({"tablut", "run", "--dir", run_.root(), "--positions", "1500"})["positions"],
            1500);
}

TEST_F(TrainingCommands, AStoredMixtureKeepsEachGamesRulesAndItsNetworksAnswers) {
  EXPECT_EQ(json_from({"tablut", "inspect", data_file("shard-v2.h5")})["games"], 12);
  EXPECT_EQ(json_from({"tablut", "show", data_file("shard-v2.h5"), "--game", "3"})["rules"],
            "brainking with start=/3ttt3/4t4/4T4/t3T3t/ttTTKTTtt/t3T3t/4T4/4t4/3tttt2/, "
            "throne_hostile=always");
  for (const auto& [rules, white] : {std::pair("ashton", 0.293), std::pair("corner", 0.335)}) {
    const auto answer = json_from({"tablut", "analyze", "--model", data_file("table-v3.h5"),
                                   "--rules", rules, "--visits", "1", "--position",
                                   "/3ttt3/4t4/4T4/t3T3t/ttTTKTTtt/t3T3t/4T4/4t4/3ttt3/ w"});
    EXPECT_NEAR(answer["white"], white, 0.005);
  }
}

TEST_F(TrainingCommands, RatePlaysEachMatchOnceAndWritesAReport) {
  std::filesystem::copy(data_file("run-v1"), run_.root(), std::filesystem::copy_options::recursive);
  const std::vector<std::string> rate{"tablut", "rate",     run_.root(), "--games",
                                      "8",      "--visits", "4"};

  const auto table = json_from(rate);

  EXPECT_EQ(table["ratings"][0]["elo"], 0);
  EXPECT_EQ(table["ratings"][1]["steps"], 200);
  EXPECT_EQ(table["placing"]["steps"], 200);
  EXPECT_EQ(table["scale"]["shipped"], "general");
  EXPECT_EQ(json_from(rate), table);
  EXPECT_EQ(std::ranges::count(read_bytes(run_.ratings()), '\n'), 1);
  EXPECT_THAT(read_bytes(run_.report()),
              testing::AllOf(testing::HasSubstr("<svg"), testing::HasSubstr("tablut&apos;s test"),
                             testing::Not(testing::HasSubstr("nan "))));
}

TEST_F(TrainingCommands, RatePlacesSeveralModelsOnOneScale) {
  const auto table = json_from(
      {"tablut", "rate", "saami", data_file("table-v3.h5"), "--games", "60", "--visits", "8"});

  EXPECT_EQ(table["rules"], "saami");
  EXPECT_LT(table["models"][0]["share_interval"][0], 1);
  EXPECT_GT(table["models"][0]["share_interval"][1], 1);
  EXPECT_EQ(table["models"][1]["beyond"], "below");
}

TEST_F(TrainingCommands, CtrlCSavesAndStops) {
  Program program(run_to("1000000000"));
  await_checkpoints(2);
  program.signal(SIGINT);
  const Exit exit = program.wait();

  EXPECT_EQ(exit.status, 0) << exit.err;
  EXPECT_THAT(exit.out, testing::HasSubstr("Stopped and saved"));
  EXPECT_THAT(exit.out, testing::HasSubstr(run_.latest_checkpoint().string()));
}

}  // namespace
}  // namespace tablut
