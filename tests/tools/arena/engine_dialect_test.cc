#include "tools/arena/engine_dialect.h"

#include <gmock/gmock.h>

#include "core/game_text.h"
#include "tests/support/games.h"
#include "tests/support/refusal.h"

namespace tablut {
namespace {

// OpenTafl reads `tfr:i` as `tfr:d`, so it must never be left to count repetitions.
TEST(OpenTaflHost, BeginsAnewAtEachMoveIfAThirdOccurrenceEndsNothing) {
  const auto second_question = [](const Variant& rules) {
    const auto dialect = make_dialect(parse_player("engine:protocol=opentafl,cmd=x"));
    Game game(rules);
    dialect->next_question(game);
    dialect->next_question(game);
    play_move_list(game, "e3-b3 d1-c1");
    return dialect->next_question(game).lines;
  };

  EXPECT_THAT(second_question(brainking()), testing::StartsWith("move "));
  EXPECT_THAT(second_question(variant("brainking", {"repetition_count=9"})),
              testing::StartsWith("rules "));
}

TEST(UciHost, SetsTheUsersOptionsOnceAndRefusesThoseThatTheEngineLacks) {
  const Game game(brainking());
  const auto greeted = [&](std::string_view player) {
    auto dialect = make_dialect(parse_player(player));
    dialect->next_question(game);
    dialect->reply_to("option name Move Overhead type spin default 50 min 0 max 10000", game);
    dialect->reply_to("option name Hash type spin default 16 min 1 max 64", game);
    return dialect;
  };
  const auto dialect = greeted("engine:option.hash=32,option.Move Overhead=5,cmd=x");

  EXPECT_EQ(
      dialect->next_question(game).lines,
      "setoption name hash value 32\nsetoption name Move Overhead value 5\nucinewgame\nisready");
  dialect->new_game();
  EXPECT_EQ(dialect->next_question(game).lines, "ucinewgame\nisready");
  EXPECT_THAT([&] { greeted("engine:option.Hsah=32,cmd=x")->next_question(game); },
              refuses("the engine has no option 'Hsah'"));
  for (const char* player : {"engine:option.Hash,cmd=x", "engine:option.Hash=1\nquit,cmd=x"})
    EXPECT_THAT([&] { parse_player(player); }, refuses("write option.NAME=VALUE"));
}

}  // namespace
}  // namespace tablut
