#include "core/routes.h"

#include <gmock/gmock.h>

#include "core/movement.h"
#include "core/notation.h"
#include "core/tactics.h"
#include "tests/support/games.h"

namespace tablut {
namespace {

TEST(KingRoutes, AreTheShortestWaysOut) {
  EXPECT_THAT(king_routes(brainking(), usual_layout()), testing::IsEmpty());
  const Game game = game_from(brainking(), to_string(usual_layout()), "e4-b4 a6-a7 e3-b3");

  const auto routes = king_routes(brainking(), game.position());

  ASSERT_EQ(routes.size(), 1);
  EXPECT_EQ(to_string(routes[0]), "e5-e3 e3-i3");
}

TEST(KingRoutes, CanBeWalkedAndEndOnAnEscape) {
  for_random_positions(40, [](Game& game) {
    if (game.over()) return;
    const Variant& rules = game.variant();
    const auto routes = king_routes(rules, game.position());
    EXPECT_EQ(!routes.empty() && routes[0].size() == 1,
              king_decides(rules, {game.position(), Side::kWhite}));
    for (const std::vector<Move>& route : routes) {
      Position position{game.position(), Side::kWhite};
      for (const Move step : route) {
        EXPECT_TRUE(step.from() == position.king && is_legal(rules, position, step));
        position.king = step.to();
      }
      EXPECT_TRUE(rules.escapes().has(position.king));
    }
  });
}

}  // namespace
}  // namespace tablut
