#include "training/selfplay/self_play.h"

#include <gmock/gmock.h>

#include <map>
#include <set>

#include "models/families.h"
#include "tests/support/fake_evaluators.h"
#include "tests/support/games.h"
#include "tests/support/refusal.h"
#include "tests/support/scratch.h"
#include "training/config/run_setup.h"
#include "training/data/shard.h"
#include "training/selfplay/one_side.h"
#include "training/selfplay/starts.h"
#include "training/selfplay/worker_loop.h"

namespace tablut {
namespace {

TEST(Starts, AreMarkedAndComeInTheirShares) {
  FakeEvaluator evaluator;
  StartSampler sampler(brainking(), evaluator, {.usual_share = 0.2, .branch_share = 0.5});
  const Game earlier = game_from(brainking(), "/3ttt3/4t4/4T4/t3T3t/ttTTKTTtt/t3T3t/4T4/4t4/3ttt3/",
                                 "e3-b3 d1-d3 e4-d4");
  sampler.remember(earlier);
  Random random(1);
  std::array<int, 3> counts{};
  for (int i = 0; i < 1000; ++i) {
    const auto [game, start] = sampler.next(random);
    ++counts[static_cast<std::size_t>(start)];
    EXPECT_FALSE(game.over());
    EXPECT_EQ(game.plies() == 0, start == Start::kUsual);
    if (start == Start::kBranch) {
      EXPECT_EQ(game.position_at(game.plies() - 1), earlier.position_at(game.plies() - 1));
    }
  }
  EXPECT_NEAR(counts[0], 200, 50);
  EXPECT_NEAR(counts[1], 400, 50);
}

TEST(Starts, FavourPositionsThatLookEven) {
  FakeEvaluator evaluator(
      [](const Position& position) { return position.mover == Side::kBlack ? 0.5F : 0.97F; });
  StartSampler sampler(brainking(), evaluator, {.usual_share = 0});
  Random random(1);
  int even = 0;
  for (int i = 0; i < 200; ++i) even += sampler.next(random).game.mover() == Side::kBlack ? 1 : 0;

  EXPECT_GE(even, 195);
}

TEST(Starts, ALopsidedOneGoesOnUntilItLooksOpenOrThePliesAreUsedUp) {
  const Bitboard home = Game(brainking()).position().black;
  const auto moved = [&](const Position& position) { return (home - position.black).count(); };
  FakeEvaluator evaluator([&](const Position& position) {
    return moved(position) < 3 ? 0.99F - 0.1F * static_cast<float>(moved(position)) : 0.6F;
  });
  Random random(1);
  const auto start_with = [&](int plies) {
    const StartOptions options{.usual_share = 0, .random_plies = 1, .evening_plies = plies};
    return StartSampler(brainking(), evaluator, options).next(random).game;
  };
  int open = 0;
  for (int i = 0; i < 50; ++i) {
    const Game evened = start_with(20);
    open += moved(evened.position()) >= 3 ? 1 : 0;
    EXPECT_LT(moved(evened.position_at(evened.plies() - 1)), 3);
    EXPECT_LE(start_with(2).plies(), 3);
  }
  EXPECT_GE(open, 45) << "a few end early, where no random move stops the king";
}

TEST(OneSide, TheFixedSidesViewsGiveWayToTheLearnersNext) {
  PlayedGame played{.game = Game(brainking()), .outcome = {}, .decisions = {}, .remark = ""};
  for (const char* text : {"e3-b3", "d1-d3", "e4-d4", "f1-f3"}) {
    const float white = 0.125F * static_cast<float>(1 + played.game.plies());
    played.decisions.push_back({move(text), {white, 0, 1 - white}, {}});
    played.game.play(move(text));
  }

  discard_views_of(Side::kWhite, played);

  std::vector<float> views;
  views.reserve(played.decisions.size());
  for (const Decision& decision : played.decisions) views.push_back(decision.chances.white);
  EXPECT_THAT(views, testing::ElementsAre(0.25, 0.25, 0.5, 0.5));
}

class SelfPlaying : public testing::Test {
 protected:
  /// Runs self-play, and returns all the games of the run.
  static std::vector<ShardGame> play(const RunDirectory& run, int games, int threads,
                                     const RunRequest& request = smoke()) {
    SelfPlay self_play(run, open_run(run, request), Device(), threads, games);
    run_self_play(self_play, std::nullopt, [](auto) { return true; });
    std::vector<ShardGame> records;
    for (const auto& path : run.shards())
      std::ranges::move(read_shard(path).games, std::back_inserter(records));
    return records;
  }

  static std::set<std::vector<Move>> distinct(const std::vector<ShardGame>& games) {
    std::set<std::vector<Move>> lines;
    for (const ShardGame& game : games) lines.insert(game.moves);
    return lines;
  }

  static RunRequest smoke() { return {.config = "smoke", .from = {}, .assignments = {}}; }

  Scratch scratch_;
  RunDirectory run_{scratch_ / "run"};
};

TEST_F(SelfPlaying, PlaysExactlyTheGamesAskedForAndNewOnesTheNextTime) {
  EXPECT_EQ(play(run_, 21, 3).size(), 21);
  EXPECT_EQ(distinct(play(run_, 21, 3)).size(), 42);
}

TEST_F(SelfPlaying, OnOneThreadTheSeedDecidesTheGames) {
  EXPECT_EQ(distinct(play(run_, 12, 1)), distinct(play(RunDirectory(scratch_ / "twin"), 12, 1)));
}

TEST_F(SelfPlaying, AMixtureChangesTheRulesEverySoManyGames) {
  RunRequest request = smoke();
  request.assignments = {"mixture.random_share=1", "mixture.games_in_a_row=3"};
  std::map<std::string, int> games;
  for (const ShardGame& game : play(run_, 30, 1, request)) ++games[describe(game.rules)];

  EXPECT_THAT(games,
              testing::AllOf(testing::SizeIs(10), testing::Each(testing::Pair(testing::_, 3))));
  EXPECT_TRUE(read_checkpoint(run_.checkpoint(0)).knows(load_rules("corner")));
  EXPECT_THAT([&] { read_shard(run_.shards().front(), Rules()); },
              refuses("the run's are brainking"));
  EXPECT_THAT([&] { open_run(run_, smoke()); }, refuses("it plays brainking and other rules"));
  request.assignments.emplace_back("network.family=conv");
  EXPECT_THAT([&] { resolve_config(request); }, refuses("not told the rules"));
  request.assignments.pop_back();
  EXPECT_EQ(play(run_, 30, 3, request).size(), 60);
}

TEST_F(SelfPlaying, TheSideThatDoesNotLearnKeepsTheFirstNetwork) {
  const auto first_moves = [&](const char* name, const std::string& side, int later_seed) {
    const RunDirectory run(scratch_ / name);
    RunRequest request = smoke();
    request.assignments = {"selfplay.side=" + side, "starts.usual_share=1"};
    const RunConfig config = open_run(run, request);
    Checkpoint later = read_checkpoint(run.checkpoint(0));
    later.progress.steps = 9;
    later.weights = random_weights(config.network, later_seed);
    write_checkpoint(run.checkpoint(9), later);
    std::map<std::uint64_t, std::vector<float>> policies;
    for (const ShardGame& game : play(run, 4, 1, request)) {
      for (const MoveShare& share : game.decisions.front().policy)
        policies[game.number].push_back(share.share);
    }
    return policies;
  };

  EXPECT_EQ(first_moves("a", "black", 5), first_moves("b", "black", 6));
  EXPECT_NE(first_moves("c", "white", 5), first_moves("d", "white", 6));
}

TEST_F(SelfPlaying, TakesUpANewCheckpoint) {
  SelfPlay self_play(run_, open_run(run_, smoke()), Device(), 1);
  Checkpoint next = read_checkpoint(run_.checkpoint(0));
  next.progress.steps = 9;
  write_checkpoint(run_.checkpoint(9), next);

  bool taken_up = false;
  run_self_play(self_play, 60, [&](auto) {
    taken_up =
        !run_.shards().empty() && read_shard(run_.shards().back()).games.back().checkpoint == 9;
    return !taken_up;
  });

  EXPECT_TRUE(taken_up);
}

TEST_F(SelfPlaying, PlaysOnPastADamagedCheckpoint) {
  std::vector<std::string> warnings;
  const RunDirectory run(run_.root(), [&](const auto& line) { warnings.push_back(line); });
  SelfPlay self_play(run, open_run(run, smoke()), Device(), 1);
  std::ofstream(run.checkpoint(9)) << "cut short";

  run_self_play(self_play, std::nullopt, [&](auto) { return run.shards().size() < 2; });

  EXPECT_THAT(warnings, testing::ElementsAre(testing::HasSubstr("step-000000009.h5")));
  EXPECT_EQ(read_shard(run.shards().back()).games.back().checkpoint, 0);
}

}  // namespace
}  // namespace tablut
