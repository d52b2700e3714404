#include "tools/arena/baseline/alpha_beta.h"

#include <gmock/gmock.h>

#include "core/base/text.h"
#include "core/notation.h"
#include "core/symmetry.h"
#include "core/tactics.h"
#include "tests/support/fake_evaluators.h"
#include "tests/support/games.h"
#include "tools/arena/baseline/evaluation.h"

namespace tablut {
namespace {

TEST(AlphaBeta, KeepsToItsNodesAndMindsWinsInOneUnderAnyRules) {
  AlphaBetaPlayer player({.nodes = 3000, .movetime = {}});
  for_random_positions(60, [&](Game& game) {
    player.new_game(0);
    const Move chosen = decide(player, game).move;
    EXPECT_LE(player.nodes(), 3000);
    const bool could_win = wins_at_once(game);
    const Side side = game.mover();
    game.play_checked(chosen);
    EXPECT_EQ(wins_within(game, side, 0), could_win) << game.position();
    game.undo();
  });
}

TEST(AlphaBeta, FindsShortWins) {
  int found = 0;
  AlphaBetaPlayer player({.nodes = 100'000, .movetime = {}});
  for (const std::vector<std::string>& row : read_table("tactics.tsv")) {
    player.new_game(0);
    const std::string chosen = to_string(decide(player, game_from(brainking(), row[0])).move);
    found += static_cast<int>(std::ranges::count(split(row[2]), chosen));
  }
  EXPECT_GE(found, 100) << "of 120; it may settle for a slower win";
}

TEST(AlphaBeta, ItsEvaluationIsTheSameUnderEverySymmetry) {
  for_random_positions(100, [](Game& game) {
    for (const Symmetry symmetry : Symmetry::all()) {
      EXPECT_EQ(static_evaluation(game.variant(), symmetry(game.position())),
                static_evaluation(game.variant(), game.position()));
    }
  });
}

}  // namespace
}  // namespace tablut
