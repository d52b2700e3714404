#include "mcts/game_pool.h"

#include <gmock/gmock.h>

#include <deque>
#include <map>

#include "mcts/caching_evaluator.h"
#include "mcts/gumbel.h"
#include "tests/support/fake_evaluators.h"
#include "tests/support/games.h"

namespace tablut {
namespace {

class Club final : public Organiser {
 public:
  Club(Evaluator& evaluator, int tables, int games) : numbers_(tables), games_(games) {
    for (int table = 0; table < tables; ++table)
      players_.emplace_back(evaluator, GumbelOptions{.simulations = 8});
  }

  std::optional<Fixture> next_game(int table) override {
    if (started_ == games_) return std::nullopt;
    numbers_[table] = started_++;
    players_[table].new_game(numbers_[table]);
    return Fixture{.game = Game(brainking()), .white = &players_[table], .black = &players_[table]};
  }
  void game_over(int table, PlayedGame played) override {
    EXPECT_EQ(played.decisions.size(), played.game.plies());
    EXPECT_EQ(played.outcome,
              played.game.outcome().value_or(Outcome{Result::kDraw, Reason::kPlyLimit}));
    moves[numbers_[table]] = played.game.moves();
  }
  bool keep_playing() override { return --rounds_left > 0; }

  std::map<int, std::vector<Move>> moves;
  int rounds_left = 1'000'000;

 private:
  std::deque<GumbelPlayer> players_;
  std::vector<int> numbers_;
  int games_;
  int started_ = 0;
};

std::map<int, std::vector<Move>> play(Evaluator& evaluator, int tables) {
  Club club(evaluator, tables, 20);
  play_games(club, {.tables = tables, .max_plies = 40});
  return club.moves;
}

TEST(GamePool, PlaysEveryGameOutAndBatchesAcrossThem) {
  FakeEvaluator evaluator;
  const auto games = play(evaluator, 8);

  EXPECT_EQ(games.size(), 20);
  EXPECT_THAT(games, testing::Each(testing::Pair(testing::_, testing::SizeIs(testing::Le(40)))));
  EXPECT_EQ(evaluator.largest_batch, 4);
}

TEST(GamePool, TheSeedAloneDecidesAGame) {
  FakeEvaluator evaluator(count_material);

  EXPECT_EQ(play(evaluator, 1), play(evaluator, 7));
}

TEST(GamePool, StopsWhenTold) {
  FakeEvaluator evaluator;
  Club club(evaluator, 4, 20);
  club.rounds_left = 3;
  play_games(club, {.tables = 4});

  EXPECT_EQ(evaluator.queries, 12);
  EXPECT_TRUE(club.moves.empty());
}

TEST(Cache, SavesWorkAndChangesNoGame) {
  const auto logit = [](Move legal) { return static_cast<float>(legal.to() % 7); };
  FakeEvaluator bare(count_material, logit);
  FakeEvaluator wrapped(count_material, logit);
  CachingEvaluator cache(wrapped, 500);

  EXPECT_EQ(play(cache, 4), play(bare, 4));
  EXPECT_LT(wrapped.queries, bare.queries);
  EXPECT_EQ(cache.misses(), wrapped.queries);
}

TEST(Cache, IsKeyedOnTheWholeQueryAndCanForget) {
  FakeEvaluator inner;
  CachingEvaluator cache(inner, 100);
  const Game game(brainking());
  Query query;
  query.ask(game, game.legal_moves());
  const auto misses_after_asking = [&] {
    cache.evaluate(std::array{&query});
    return cache.misses();
  };

  EXPECT_EQ(misses_after_asking(), 1);
  EXPECT_EQ(misses_after_asking(), 1);
  query.repeated = true;
  EXPECT_EQ(misses_after_asking(), 2);
  query.moves.erase_if([](Move legal) { return legal == move("e3-b3"); });
  EXPECT_EQ(misses_after_asking(), 3);
  cache.clear();
  EXPECT_EQ(misses_after_asking(), 4);
  ++query.quiet_plies;
  EXPECT_EQ(misses_after_asking(), 5);
}

}  // namespace
}  // namespace tablut
