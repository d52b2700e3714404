#include "tools/engine/engine.h"

#include <gmock/gmock.h>

#include <filesystem>

#include "models/checkpoint.h"
#include "tests/support/fake_model.h"
#include "tests/support/games.h"
#include "tests/support/refusal.h"
#include "tests/support/scratch.h"

namespace tablut {
namespace {

TEST(Engine, KeepsItsTreeThoughEachGameHasAVariantOfItsOwn) {
  Engine engine({.model = fake_model(), .analyzer = {.memory_mib = 64}});
  const auto first_report = [&] {
    const auto own = std::make_unique<Variant>(Rules());
    std::vector<std::uint32_t> visits;
    const auto report = [&](const Analysis& analysis) { visits.push_back(analysis.visits); };
    const Analysis last = engine.analyze(Game(*own), {.visits = 50}, {.report = report});
    return visits.empty() ? last.visits : visits.front();
  };

  EXPECT_EQ(first_report(), 1);
  EXPECT_EQ(first_report(), 50);
  engine.forget();
  EXPECT_EQ(first_report(), 1);
}

TEST(Engine, EndsEveryKindOfSearchWhenItIsToldTo) {
  Engine engine({.model = fake_model(), .analyzer = {.memory_mib = 64}}, ignore_warning,
                [] { return false; });
  Game game(brainking());
  game.play(move("e3-b3"));
  const Effort endless{.visits = 1'000'000'000};
  std::optional<Stop> stopped;

  EXPECT_EQ(engine.analyze(game, endless).stopped, Stop::kCancelled);
  EXPECT_FALSE(engine.review(game, endless).complete);
  engine.search({.done = [&](const Analysis& analysis) { stopped = analysis.stopped; }});
  engine.settle();
  EXPECT_EQ(stopped, Stop::kCancelled);
}

TEST(Engine, WarnsOnlyOfANetworkThatWasTrainedForOtherRules) {
  std::vector<std::string> warnings;
  EngineSetup setup{.rules = variant("saami", {"escape=corner"}).rules(),
                    .analyzer = {.memory_mib = 16}};
  Engine engine(setup, [&](const std::string& line) { warnings.push_back(line); });
  EXPECT_EQ(engine.model().name(), "general");

  setup.rules = load_rules("corner");
  setup.model = Model("saami");
  engine.set_up(setup);
  EXPECT_EQ(engine.model().rules(), load_rules("saami"));
  EXPECT_THAT(warnings, testing::IsEmpty());

  setup.model = Model(
      "old", std::make_shared<const Checkpoint>(read_checkpoint(data_file("brainking-v1.h5"))));
  engine.set_up(setup);
  EXPECT_THAT(warnings,
              testing::ElementsAre("old was trained for brainking, not for corner, "
                                   "so its verdicts may be far off. To adapt it: tablut run --from "
                                   "old --rules corner --minutes 30 --dir runs/adapted"));
}

TEST(Engine, FindsTheTournamentGameAboutEvenAsPeopleDo) {
  Engine engine({.rules = load_rules("saami"), .analyzer = {.memory_mib = 16}});

  EXPECT_NEAR(engine.analyze(Game(engine.variant()), {.visits = 200}).chances.white, 0.49, 0.15);
}

TEST(Model, IsARunACheckpointOrAShippedName) {
  EXPECT_EQ(Model(data_file("run-v2")).rules(), Rules());
  EXPECT_EQ(Model(data_file("brainking-v1.h5")).rules(), Rules());
  EXPECT_EQ(Model("Ashton").rules(), load_rules("ashton"));
  EXPECT_EQ(Model("").rules(), std::nullopt);
  EXPECT_THAT([] { Model("no such file"); }, refuses("no such file"));
}

TEST(Model, ThatShipsIsHiddenByARunOfItsNameAndByNoOtherFolder) {
  namespace fs = std::filesystem;
  const Scratch scratch;
  fs::create_directory(scratch / "ashton");
  fs::create_directory(scratch / "report");
  fs::copy(data_file("run-v2"), scratch / "saami", fs::copy_options::recursive);
  const fs::path before = fs::current_path();
  fs::current_path(scratch / "");

  EXPECT_NO_THROW(EXPECT_EQ(Model("ashton").rules(), load_rules("ashton")));
  EXPECT_NO_THROW(EXPECT_EQ(Model("saami").rules(), Rules()));
  EXPECT_THAT([] { Model("report"); }, refuses("not a run directory"));
  fs::current_path(before);
}

}  // namespace
}  // namespace tablut
