#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "models/policy_map.h"
#include "models/weights.h"
#include "tests/support/games.h"
#include "tests/support/refusal.h"
#include "tests/support/scratch.h"
#include "tests/training/records.h"
#include "training/learner/replay_feed.h"

namespace tablut {
namespace {

/// White escapes in three plies from a lopsided start, and each search saw an even game.
GameRecord short_game() {
  GameRecord record;
  record.outcome = {Result::kWhite, Reason::kEscape};
  record.moves = {move("d3-d2"), move("g8-g7"), move("d2-d1")};
  for (const Move played : record.moves) {
    record.decisions.push_back(
        {.move = played, .chances = {0.5F, 0, 0.5F}, .policy = {{played, 1}}});
  }
  return record;
}

const Variant& lopsided() { return variant("brainking", {"start=/9/9/3K5/9/9/9/9/6t2/9/"}); }

Square where(const Planes& planes, Plane plane) {
  return static_cast<Square>(
      std::ranges::find_if(planes, [&](unsigned bits) { return (bits >> plane & 1) != 0; }) -
      planes.begin());
}

TEST(ReplayWindow, TurnsInputsAndTargetsTogetherUnderAllSymmetries) {
  ReplayWindow window(lopsided(), 1);
  window.add(short_game());
  window.shrink_to(1, 1 << 20);
  Random random(1);
  std::set<Square> kings;
  for (int i = 0; i < 100; ++i) {
    const TrainingBatch batch = window.draw(1, random);
    const Square king = where(batch.planes[0], kKing);
    const Square exit = (neighbours(Bitboard::of(king)) & kEdge).first();
    kings.insert(king);

    const auto best = std::ranges::max_element(batch.move_shares) - batch.move_shares.begin();
    EXPECT_EQ(batch.move_slots[best], policy_slot({king, exit}));
    EXPECT_EQ(std::reduce(batch.move_shares.begin(), batch.move_shares.end()), 1);
    EXPECT_EQ(batch.forecasts[std::size_t{kForecastChannels} * exit], 1);
  }
  EXPECT_EQ(kings.size(), 8);
}

TEST(ReplayWindow, ValuesAreByColourAndLeanOnTheResultAsTheEndNears) {
  const auto white_targets = [](double outcome_weight) {
    ReplayWindow window(lopsided(), outcome_weight);
    window.add(short_game());
    Random random(1);
    const TrainingBatch batch = window.draw(50, random);
    std::set<float> targets;
    for (std::size_t i = 0; i < batch.values.size(); i += kValueOutputs)
      targets.insert(batch.values[i]);
    return targets;
  };

  EXPECT_THAT(white_targets(1), testing::ElementsAre(1));
  EXPECT_THAT(white_targets(0.5), testing::ElementsAre(0.5625, 0.625, 0.75));
}

TEST(ReplayWindow, KeepsUnderItsMemoryCapAtUnder400BytesAPosition) {
  ReplayWindow window(brainking(), 1);
  for (const GameRecord& game : shard_of_games(brainking(), 20).games) window.add(game);
  EXPECT_LT(window.bytes(), 400 * window.size());

  window.shrink_to(1'000'000, 50'000);

  EXPECT_NEAR(window.bytes(), 49'800, 200);
  Random random(1);
  const TrainingBatch batch = window.draw(200, random);
  EXPECT_NEAR(std::reduce(batch.move_shares.begin(), batch.move_shares.end()), 200, 15);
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
  RunDirectory run_{scratch_ / "run"};
  Tally read_;
};

TEST_F(Feed, HoldsOutWholeGamesAndReadsEachShardOnce) {
  const Shard shard = shard_of_games(brainking(), 8);
  write_shard(run_.shard(0, 0, 0), shard);
  ReplayFeed feed(run_, brainking(), {.held_every = 4});
  feed.refresh(read_);
  feed.refresh(read_);

  EXPECT_EQ(read_.games, 8);
  EXPECT_EQ(feed.held().size(), shard.games[1].decisions.size() + shard.games[5].decisions.size());
  EXPECT_EQ(feed.training().size() + feed.held().size(), feed.total().positions);
}

TEST_F(Feed, OnlyCountsShardsThatAreTooOldForTheWindow) {
  for (int i = 0; i < 10; ++i) write_shard(run_.shard(i, 0, i), shard_of_games(brainking(), 4, i));
  const ReplayOptions options{.first_window = 100, .growth = 0.1};
  ReplayFeed feed(run_, brainking(), options);
  feed.refresh(read_);

  EXPECT_EQ(feed.total().games, 40);
  EXPECT_LT(read_.games, 20);
  EXPECT_LE(feed.training().size(), options.window_size(feed.total().positions));
}

TEST_F(Feed, RefusesAShardOfOtherRules) {
  write_shard(run_.shard(0, 0, 0), shard_of_games(variant("ashton"), 1));
  ReplayFeed feed(run_, brainking(), {});

  EXPECT_THAT([&] { feed.refresh(read_); }, refuses("its rules are ashton"));
}

}  // namespace
}  // namespace tablut
