#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "models/store/hdf5_file.h"
#include "tests/support/await.h"
#include "tests/support/games.h"
#include "tests/support/refusal.h"
#include "tests/support/scratch.h"
#include "tests/training/records.h"
#include "training/learner/replay_feed.h"

namespace tablut {
namespace {

/// White escapes in three plies from a lopsided start, and each search saw an even game.
ShardGame short_game() {
  ShardGame record;
  record.outcome = {Result::kWhite, Reason::kEscape};
  record.rules = variant("brainking", {"start=/9/9/3K5/9/9/9/9/6t2/9/"}).rules();
  record.moves = {move("d3-d2"), move("g8-g7"), move("d2-d1")};
  for (const Move played : record.moves) {
    record.decisions.push_back(
        {.move = played, .chances = {0.5F, 0, 0.5F}, .policy = {{played, 1}}});
  }
  return record;
}

std::set<float> white_targets(const ShardGame& record, double outcome_weight) {
  ReplayWindow window(outcome_weight);
  window.add(record);
  Random random(1);
  std::set<float> targets;
  for (const Example& example : window.draw(50, random).examples)
    targets.insert(example.value.white);
  return targets;
}

TEST(ReplayWindow, HandsOutEachPositionWithItsOwnTargets) {
  const ShardGame record = short_game();
  ReplayWindow window(1);
  window.add(record);
  Random random(1);
  const TrainingBatch batch = window.draw(50, random);

  for (const Example& example : batch.examples) {
    // No move captures, so the quiet plies are the plies.
    EXPECT_EQ(batch.policy(example)[0].move, record.moves.at(example.situation.quiet_plies));
    EXPECT_EQ(example.king_end, record.moves.back().to());
  }
}

TEST(ReplayWindow, GivesEachPositionItsOwnRulesAndForgetsThemWithIt) {
  ReplayWindow window(1);
  Random random(1);
  std::size_t bytes = 0;
  for (int limit = 100; limit < 400; ++limit) {
    ShardGame record = short_game();
    // Some rule sets come again, at every distance.
    record.rules.max_plies =
        limit % 2 == 0 ? limit : 100 + static_cast<int>(random_index(random, 30));
    for (Decision& decision : record.decisions)
      decision.policy[0].move = {record.rules.max_plies % kSquareCount, 0};
    window.add(record);
    window.shrink_to(100, std::size_t{1} << 30);
    const TrainingBatch batch = window.draw(20, random);
    for (const Example& example : batch.examples) {
      ASSERT_EQ(example.variant->rules().max_plies % kSquareCount,
                batch.policy(example)[0].move.from());
      ASSERT_EQ(example.situation.plies, example.situation.quiet_plies);
    }
    if (limit == 150) bytes = window.bytes();
  }
  EXPECT_LT(window.bytes(), 2 * bytes);
}

TEST(ReplayWindow, ValuesAreByColourAndLeanOnTheResultAsTheEndNears) {
  EXPECT_THAT(white_targets(short_game(), 1), testing::ElementsAre(1));
  EXPECT_THAT(white_targets(short_game(), 0.5), testing::ElementsAre(0.5625, 0.625, 0.75));
}

TEST(ReplayWindow, AGameThatWasCutOffTeachesItsSearchesValuesAndNoDraw) {
  ShardGame record = short_game();
  record.outcome = {Result::kDraw, Reason::kPlyLimit};
  record.moves.pop_back();
  record.decisions.pop_back();
  record.decisions.back().chances = {0.75F, 0, 0.25F};

  EXPECT_THAT(white_targets(record, 1), testing::ElementsAre(0.75));
  EXPECT_THAT(white_targets(record, 0.5), testing::ElementsAre(0.625, 0.75));
}

TEST(ReplayWindow, KeepsUnderItsMemoryCapAtUnder400BytesAPosition) {
  ReplayWindow window(1);
  for (const ShardGame& game : shard_of_games(brainking(), 20).games) window.add(game);
  EXPECT_LT(window.bytes(), 400 * window.size());

  window.shrink_to(1'000'000, 50'000);

  EXPECT_NEAR(window.bytes(), 49'800, 200);
  Random random(1);
  const TrainingBatch batch = window.draw(200, random);
  float shares = 0;
  for (const MoveShare& entry : batch.shares) shares += entry.share;
  EXPECT_NEAR(shares, 200, 15);
}

TEST(ReplayWindow, DrawsEvenlyAndExactlyFromWhatItKeepsOnAnyNumberOfThreads) {
  const Shard shard = shard_of_games(brainking(), 12);
  std::vector<const ShardGame*> records;
  std::vector<std::pair<const ShardGame*, std::size_t>> positions;
  // Enough to fill several blocks of both tapes.
  while (positions.size() < 150'000) {
    records.push_back(&shard.games[records.size() % shard.games.size()]);
    for (std::size_t i = 0; i < records.back()->decisions.size(); ++i)
      positions.emplace_back(records.back(), i);
  }
  constexpr std::size_t kKept = 80'000;
  positions.erase(positions.begin(), positions.end() - kKept);
  const auto position_at = [](const ShardGame& record, std::size_t decision) {
    Game game(brainking());
    for (const Move move : std::span(record.moves).first(record.opening_plies() + decision))
      game.play(move);
    return game.position();
  };

  for (const int threads : {1, 3}) {
    Crew crew(threads);
    ReplayWindow window(0);
    for (const ShardGame* record : records) {
      window.add(*record);
      window.shrink_to(kKept, 1 << 30);
    }
    Random random(1);
    Random same(1);
    const TrainingBatch batch = window.draw(2000, random, crew);

    for (const Example& example : batch.examples) {
      const auto [record, index] = random_element(same, positions);
      const Decision& decision = record->decisions[index];
      const std::size_t future = std::min(index + 8, record->decisions.size() - 1);
      ASSERT_EQ(example.situation.position, position_at(*record, index));
      ASSERT_TRUE(example.future == static_cast<const Board&>(position_at(*record, future)));
      ASSERT_EQ(example.value.white, decision.chances.white);
      ASSERT_NEAR(20 * std::exp(example.length), record->decisions.size() - index, 1e-3);
      ASSERT_TRUE(std::ranges::equal(batch.policy(example), decision.policy, [](auto a, auto b) {
        return a.move == b.move && std::abs(a.share - b.share) < 1e-5;
      }));
    }
  }
}

TEST(Tape, KeepsRunsWholeAcrossItsBlocks) {
  constexpr std::uint64_t kRun = 77;
  Tape<std::uint64_t, kRun> tape;
  for (int run = 0; run < 20'000; ++run) {
    const std::uint64_t place = tape.end();
    std::fill_n(tape.extend(kRun), kRun, place);
    if (run % 2 == 0) tape.drop(kRun);
  }

  EXPECT_EQ(tape.size(), 10'000 * kRun);
  for (std::uint64_t place = tape.first(); place < tape.end(); place += kRun)
    ASSERT_EQ(std::count(tape.at(place), tape.at(place) + kRun, place), kRun);
}

TEST(ReplayOptions, TheWindowGrowsEverMoreSlowly) {
  const ReplayOptions options{.first_window = 1000, .growth = 0.5};

  EXPECT_EQ(options.window_size(600), 600);
  EXPECT_EQ(options.window_size(4000), 1800);
  EXPECT_EQ(options.window_size(100'000), 8200);
}

class Feed : public testing::Test {
 protected:
  Feed() { run_.create(); }

  Scratch scratch_;
  std::vector<std::string> warnings_;
  RunDirectory run_{scratch_ / "run", [this](const auto& line) { warnings_.push_back(line); }};
  Tally read_;
};

TEST_F(Feed, HoldsOutWholeGamesAndReadsEachShardOnce) {
  const Shard shard = shard_of_games(brainking(), 8);
  post_shard(run_, {}, shard);
  ReplayFeed feed(run_, Rules(), {.held_every = 4});
  feed.refresh(read_);
  feed.refresh(read_);

  EXPECT_EQ(read_.games, 8);
  EXPECT_EQ(feed.held().size(), shard.games[1].decisions.size() + shard.games[5].decisions.size());
  EXPECT_EQ(feed.training().size() + feed.held().size(), feed.total().positions);
}

TEST_F(Feed, OnlyCountsShardsThatAreTooOldForTheWindow) {
  for (int i = 0; i < 10; ++i) post_shard(run_, {.sequence = i}, shard_of_games(brainking(), 4, i));
  // It would be set aside if it were so much as opened.
  std::filesystem::resize_file(run_.shards().front(), 0);
  const ReplayOptions options{.first_window = 100, .growth = 0.1};
  ReplayFeed feed(run_, Rules(), options);
  feed.refresh(read_);

  EXPECT_EQ(feed.total().games, 40);
  EXPECT_LT(read_.games, 20);
  EXPECT_LE(feed.training().size(), options.window_size(feed.total().positions));
}

TEST_F(Feed, RefusesAShardOfOtherRules) {
  post_shard(run_, {}, shard_of_games(variant("ashton"), 1));
  ReplayFeed feed(run_, Rules(), {});

  EXPECT_THAT([&] { feed.refresh(read_); }, refuses("its rules are ashton"));
}

TEST_F(Feed, FindsNewShardsByTheirNoticesAndOthersByListing) {
  const Shard shard = shard_of_games(brainking(), 2);
  ReplayFeed feed(run_, Rules(), {});
  feed.refresh(read_);
  post_shard(run_, {}, shard);
  const std::int64_t positions = uncollected_positions(run_);
  feed.refresh(read_);

  EXPECT_EQ(read_.games, 2);
  EXPECT_EQ(read_.positions, positions);
  EXPECT_EQ(uncollected_positions(run_), 0);

  write_shard(run_.shard("copied in.h5"), shard);
  await([&] {
    feed.refresh(read_);
    return read_.games > 2;
  });
  EXPECT_EQ(feed.total().games, 4);
}

TEST_F(Feed, SetsDamagedShardsAsideAndGoesOn) {
  for (int i = 0; i < 3; ++i) post_shard(run_, {.sequence = i}, shard_of_games(brainking(), 4, i));
  const std::vector<std::filesystem::path> paths = run_.shards();
  const std::string truncated = read_bytes(paths[0]).substr(0, 3000);
  std::string flipped = read_bytes(paths[1]);
  flipped[flipped.size() - 20] ^= 4;
  for (int round = 1; round <= 2; ++round) {
    std::ofstream(paths[0]) << truncated;
    std::ofstream(paths[1]) << flipped;
    ReplayFeed feed(run_, Rules(), {});
    feed.refresh(read_);

    EXPECT_EQ(feed.total().games, 4);
    EXPECT_THAT(run_.shards(), testing::ElementsAre(paths[2]));
    EXPECT_EQ(run_.damaged_files().size(), 2 * round);
  }
  EXPECT_EQ(read_bytes(run_.damaged_files().front()), truncated);
  EXPECT_EQ(read_bytes(run_.damaged_files().back()), flipped);
  EXPECT_THAT(warnings_, testing::Contains(testing::HasSubstr("set aside")).Times(4));
}

TEST_F(Feed, OnAnyNumberOfThreadsKeepsTheOrderAndSetsAsideAShardWithABadGame) {
  std::vector<Shard> shards;
  ReplayWindow expected(ReplayOptions().outcome_weight);
  for (int i = 0; i < 4; ++i) {
    post_shard(run_, {.sequence = 2 * i}, shards.emplace_back(shard_of_games(brainking(), 1, i)));
    expected.add(shards.back().games[0]);
  }
  Shard bad = shard_of_games(brainking(), 3);
  bad.games[2].decisions[0].policy[0].move = move("a1-a2");

  for (const int threads : {1, 4}) {
    post_shard(run_, {.sequence = 3}, bad);
    warnings_.clear();
    ReplayFeed feed(run_, Rules(), {}, threads);
    feed.refresh(read_);

    EXPECT_EQ(feed.total().games, 4);
    EXPECT_THAT(warnings_,
                testing::ElementsAre(testing::HasSubstr("game 3: a policy holds an illegal move")));
    Random random(1);
    Random same(1);
    const auto position = [](const Example& example) { return example.situation.position; };
    EXPECT_TRUE(std::ranges::equal(feed.draw(1500, random).examples,
                                   expected.draw(1500, same).examples, {}, position, position));
  }
}

TEST_F(Feed, DoesNotTakeALaterReleasesShardForDamage) {
  write_hdf5(run_.shard("new.h5"), {.name = kShardFormat.name, .version = 99}, [](Hdf5Writer&) {});
  ReplayFeed feed(run_, Rules(), {});

  EXPECT_THAT([&] { feed.refresh(read_); }, refuses("format version is 99"));
  EXPECT_EQ(run_.shards().size(), 1);
}

}  // namespace
}  // namespace tablut
