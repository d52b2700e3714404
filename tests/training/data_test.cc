#include <gmock/gmock.h>

#include "core/base/json_lines.h"
#include "core/base/text.h"
#include "tests/support/forts.h"
#include "tests/support/games.h"
#include "tests/support/refusal.h"
#include "tests/support/scratch.h"
#include "tests/training/records.h"
#include "training/data/run_directory.h"
#include "training/data/shard.h"
#include "training/learner/replay_window.h"

namespace tablut {
namespace {

void expect_same_decision(const Decision& read, const Decision& written) {
  EXPECT_EQ(read.move, written.move);
  EXPECT_EQ(read.chances.white, written.chances.white);
  ASSERT_EQ(read.policy.size(), written.policy.size());
  for (std::size_t i = 0; i < read.policy.size(); ++i) {
    EXPECT_EQ(read.policy[i].move, written.policy[i].move);
    EXPECT_NEAR(read.policy[i].share, written.policy[i].share, 1 / kShareParts);
  }
}

TEST(Shards, ComeBackAsTheyWentUnderAnyRules) {
  const Scratch scratch;
  Random random(1);
  for (int games = 0; games < 8; ++games) {
    const Variant rules(random_rules(random));
    Shard written = shard_of_games(rules, games);
    for (int i = 1; i < games; i += 2) {
      written.games[i] = shard_of_games(Variant(random_rules(random)), 1).games.front();
      written.games[i].number = i;
    }
    std::filesystem::remove(scratch / "shard.h5");
    write_shard(scratch / "shard.h5", written);
    const Shard read = read_shard(scratch / "shard.h5");

    EXPECT_EQ(read.rules, written.rules);
    EXPECT_EQ(read_shard_size(scratch / "shard.h5").games, games);
    ASSERT_EQ(read.games.size(), games);
    for (int i = 0; i < games; ++i) {
      const ShardGame& game = read.games[i];
      EXPECT_EQ(game.rules, written.games[i].rules);
      EXPECT_EQ(game.number, i);
      EXPECT_EQ(game.start, Start::kRandom);
      EXPECT_EQ(game.moves, written.games[i].moves);
      EXPECT_EQ(game.outcome, written.games[i].outcome);
      ASSERT_EQ(game.opening_plies(), 2);
      for (std::size_t ply = 0; ply < game.decisions.size(); ++ply) {
        expect_same_decision(game.decisions[ply], written.games[i].decisions[ply]);
      }
    }
  }
}

TEST(Shards, AGameInAFortEndsWithItsTrueResultAndTeachesThat) {
  class Siege final : public Organiser {
   public:
    explicit Siege(const Variant& rules) : rules_(rules) {}
    std::optional<Fixture> next_game(int /*table*/) override {
      if (game) return std::nullopt;
      return Fixture{.game = Game(rules_), .white = &player_, .black = &player_};
    }
    void game_over(int /*table*/, PlayedGame played) override {
      game = shard_game_of(std::move(played));
    }
    bool keep_playing() override { return true; }

    std::optional<ShardGame> game;

   private:
    const Variant& rules_;
    FakeEvaluator hopeless_{[](const Position&) { return 0.01F; }};
    GumbelPlayer player_{hopeless_, {.simulations = 100, .candidates = 64}};
  };
  const Scratch scratch;
  const Variant rules(load_rules("brainking with repetition_count=99, start=" +
                                 std::string(split(kFortPosition)[0])));
  Siege siege(rules);
  play_games(siege, {.ends_forts = true});
  write_shard(scratch / "shard.h5", {.rules = rules.rules(), .games = {*siege.game}});

  const ShardGame game = read_shard(scratch / "shard.h5").games.at(0);
  EXPECT_EQ(game.outcome, (Outcome{Result::kDraw, Reason::kFort}));
  EXPECT_EQ(game.moves.size(), 20);
  ReplayWindow window(1);
  window.add(game);
  Random random(1);
  for (const Example& example : window.draw(20, random).examples)
    EXPECT_NEAR(example.value.draw, 1, 1e-6);
}

TEST(Shards, WellFormedNonsenseIsRefused) {
  const Scratch scratch;
  const auto reading_after = [&](const std::function<void(ShardGame&)>& spoil) {
    Shard shard = shard_of_games(brainking(), 2);
    spoil(shard.games[1]);
    std::filesystem::remove(scratch / "shard.h5");
    write_shard(scratch / "shard.h5", shard);
    return [&] { read_shard(scratch / "shard.h5"); };
  };

  EXPECT_THAT(reading_after([](ShardGame& game) { game.moves[0] = move("a1-a2"); }),
              refuses("shard.h5: game 2: move 1 (a1-a2) is illegal"));
  EXPECT_THAT(reading_after([](ShardGame& game) { game.moves[0] = {200, 3}; }),
              refuses("off the board"));
  EXPECT_THAT(reading_after([](ShardGame& game) { game.outcome.reason = Reason::kEncircled; }),
              refuses("its result"));
  EXPECT_THAT(
      reading_after([](ShardGame& game) { game.decisions[0].policy[0].move = move("a1-i9"); }),
      refuses("a policy holds an illegal move"));
  EXPECT_THAT(reading_after([](ShardGame& game) { game.decisions[0].chances.white = NAN; }),
              refuses("chances"));
  EXPECT_THAT(reading_after([](ShardGame& game) { game.moves.resize(3); }),
              refuses("more positions than moves"));
}

TEST(RunDirectory, ThinningKeepsTheFirstTheNewestAndASpreadBetween) {
  const Scratch scratch;
  const RunDirectory run(scratch / "run");
  run.create();
  for (int steps = 0; steps <= 20'000; steps += 100) {
    std::ofstream(run.checkpoint(steps)) << "weights";
    run.thin_checkpoints(3);
  }

  const std::vector<std::int64_t> kept = run.checkpoint_steps();
  EXPECT_THAT(kept, testing::IsSupersetOf({0, 19'800, 19'900, 20'000}));
  EXPECT_LT(kept.size(), 30);
  for (std::size_t i = 1; i < kept.size(); ++i) EXPECT_LE(kept[i], kept[i - 1] * 13 / 10 + 200);
}

TEST(JsonLines, ATornLastLineIsPassedOverAndThenReplaced) {
  const Scratch scratch;
  const std::string path = scratch.write("log.jsonl", "1\r\n\n2\n[3, ");
  std::vector<int> values;
  read_json_lines(path, [&](const auto& value) { values.push_back(value); });
  append_json_line(path, 4);

  EXPECT_THAT(values, testing::ElementsAre(1, 2));
  EXPECT_EQ(read_bytes(path), "1\r\n\n2\n4\n");
  EXPECT_THAT([&] { read_json_lines(scratch.write("log.jsonl", "1\n{\n"), [](const auto&) {}); },
              refuses("line 2 is damaged"));
}

TEST(RunDirectory, SeesOnlyFinishedFiles) {
  const Scratch scratch;
  const RunDirectory run(scratch / "");
  run.create();
  for (const char* name :
       {"checkpoints/step-000000005.h5", "checkpoints/step-000000009.h5.77.tmp",
        "checkpoints/best.h5", "shards/a.h5", "shards/._a.h5", "shards/b.h5.77.tmp"}) {
    scratch.write(name, "");
  }

  EXPECT_EQ(run.latest_checkpoint(), run.checkpoint(5));
  EXPECT_THAT(run.shards(), testing::ElementsAre(scratch / "shards/a.h5"));
}

TEST(RunDirectory, NoWorkerNumberIsGivenTwice) {
  const Scratch scratch;
  const RunDirectory run(scratch / "");
  run.create();

  EXPECT_EQ(run.claim_worker(), 0);
  EXPECT_EQ(run.claim_worker(), 1);
  std::ofstream(run.shard(ShardName{.worker = 6}.text())) << "games";
  EXPECT_EQ(run.claim_worker(), 7);
}

TEST(ShardNames, ReadBackAndOthersAreNotMistakenForThem) {
  const std::string text = ShardName{1234, 5, 67, ShardSize{8, 910}}.text();

  EXPECT_EQ(text, "step-000001234-worker-0005-000067-8g-910p.h5");
  EXPECT_EQ(ShardName::of("shards/" + text)->size->positions, 910);
  EXPECT_FALSE(ShardName::of("step-000000000-worker-0000-000000.h5")->size);
  for (const char* other :
       {"mine.h5", "a-b-c-d-e.h5", "step-000001234-worker-0005-000067-8g-9 copy.h5"})
    EXPECT_FALSE(ShardName::of(other)) << other;
}

}  // namespace
}  // namespace tablut
