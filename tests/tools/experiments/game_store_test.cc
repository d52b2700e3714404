#include "tools/experiments/game_store.h"

#include <gmock/gmock.h>

#include "core/base/json_lines.h"
#include "models/families.h"
#include "tests/support/architectures.h"
#include "tests/support/scratch.h"

namespace tablut {
namespace {

class GameStores : public testing::Test {
 protected:
  [[nodiscard]] std::vector<std::vector<Move>> play(const char* folder, int games,
                                                    int threads = 1) const {
    std::vector<std::vector<Move>> lines;
    const auto always = [](std::span<const MatchGame> /*games*/) { return true; };
    std::ranges::transform(GameStore(scratch_ / folder).play(pairing_, games, {}, threads, always),
                           std::back_inserter(lines), &MatchGame::moves);
    return lines;
  }

  [[nodiscard]] static std::filesystem::path only_entry(const std::filesystem::path& folder) {
    return std::filesystem::directory_iterator(folder)->path();
  }

  Scratch scratch_;
  Weights one_ = random_weights(conv_of(1, 16, 16), 1);
  Weights other_ = random_weights(conv_of(1, 16, 16), 2);
  // These rules have no book, so their openings are drawn.
  Pairing pairing_{.rules = parse_description("brainking with king_armed=yes"),
                   .a = {&one_, 2},
                   .b = {&other_, 2},
                   .max_plies = 12};
};

TEST_F(GameStores, ASeriesIsTheSameHoweverItIsCutUp) {
  for (const int games : {1, 4, 3, 7}) EXPECT_EQ(play("pieces", games).size(), games);

  EXPECT_EQ(play("pieces", 10), play("whole", 10, 2));
}

TEST_F(GameStores, NoOtherPairingFindsItsGames) {
  std::ignore = play("games", 2);
  std::vector<Pairing> others(9, pairing_);
  others[0].rules = Rules();
  others[1].a.network = &other_;
  others[2].b.network = &one_;
  others[3].b.visits = 3;
  others[4].a.movetime_ms = 5;
  others[5].from_openings = false;
  others[6].sampled_plies = 2;
  others[7].max_plies = 11;
  others[8].seed = 2;

  const GameStore store(scratch_ / "games");
  EXPECT_EQ(store.stored(pairing_, 9).size(), 2);
  for (const Pairing& other : others) EXPECT_EQ(store.stored(other, 9).size(), 0);
}

TEST_F(GameStores, AnotherSearchsGamesAreFoundButKeptApart) {
  std::ignore = play("games", 2);
  std::filesystem::rename(only_entry(scratch_ / "games"), scratch_ / "games/search-old");

  const GameStore store(scratch_ / "games");
  EXPECT_EQ(store.stored(pairing_, 9).size(), 0);
  EXPECT_EQ(store.stored_by_earlier_searches(pairing_, 9).at("search-old").size(), 2);
}

TEST_F(GameStores, AGameThatTwoProcessesBothWroteCountsOnce) {
  const auto first = play("games", 2);
  append_json_line(only_entry(only_entry(scratch_ / "games")), {{"game", 1}, {"moves", ""}});

  EXPECT_EQ(play("games", 3).size(), 3);
  EXPECT_EQ(play("games", 2), first);
}

}  // namespace
}  // namespace tablut
