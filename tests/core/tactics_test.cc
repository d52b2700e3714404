#include "core/tactics.h"

#include <gmock/gmock.h>

#include <algorithm>

#include "core/movement.h"
#include "tests/support/games.h"

namespace tablut {
namespace {

/// The ways in which the mover can win now, by trying every move.
std::vector<Reason> winning_reasons(Game& game) {
  std::vector<Reason> reasons;
  const Result win = win_for(game.mover());
  for (const Move legal : game.legal_moves()) {
    game.play(legal);
    if (game.over() && game.outcome()->result == win) reasons.push_back(game.outcome()->reason);
    game.undo();
  }
  return reasons;
}

bool by_the_king(Reason reason) {
  return reason == Reason::kEscape || reason == Reason::kKingCaptured;
}

TEST(Tactics, SeesEveryWinInOne) {
  for_random_positions(6000, [](Game& game) {
    const std::vector<Reason> reasons = winning_reasons(game);
    EXPECT_EQ(wins_at_once(game), !reasons.empty()) << game.position();
    EXPECT_EQ(king_decides(game.variant(), game.position()),
              std::ranges::any_of(reasons, by_the_king))
        << game.position();
  });
}

TEST(Tactics, DropsExactlyTheMovesThatGiveTheKingAway) {
  for_random_positions(3000, [](Game& game) {
    std::vector<Move> safe;
    for (const Move legal : game.legal_moves()) {
      game.play(legal);
      if (game.over() || !king_decides(game.variant(), game.position())) safe.push_back(legal);
      game.undo();
    }
    const MoveList kept = moves_that_mind_the_king(game);
    EXPECT_EQ(std::vector(kept.begin(), kept.end()), safe) << game.position();
  });
}

TEST(Tactics, FindsTheQuickestWinOfEveryCase) {
  for (const std::vector<std::string>& row : read_table("tactics.tsv")) {
    Game game = game_from(brainking(), row[0]);
    EXPECT_TRUE(wins_within(game, game.mover(), std::stoi(row[1]))) << row[0];
    EXPECT_FALSE(wins_within(game, game.mover(), std::stoi(row[1]) - 1)) << row[0];
  }
}

TEST(Tactics, LaunchesAreWhereTheKingWouldHaveOpenLines) {
  for_random_positions(300, [](Game& game) {
    const Variant& rules = game.variant();
    const Launches launches = king_launches(rules, game.position());
    Board board = game.position();
    for (const Square square : rules.king_stops() - rules.escapes() - board.black - board.guards) {
      board.king = square;
      const int lines = (destinations(rules, board, square) & rules.escapes()).count();
      EXPECT_EQ(launches.one_line.has(square), lines >= 1);
      EXPECT_EQ(launches.two_lines.has(square), lines >= 2);
    }
  });
}

TEST(Tactics, AForkFailsIfTheKingIsTakenThere) {
  constexpr std::string_view kRanks = R"(
      4  . . . . . . b . .
      3  . . . . . b K b .
      1  . . . . . . b . .)";
  Game safe = game_from(brainking(), Side::kWhite, kRanks);
  Game exposed = game_from(variant("brainking", {"king_capture=two"}), Side::kWhite, kRanks);

  EXPECT_TRUE(king_can_fork(safe));
  EXPECT_FALSE(king_can_fork(exposed));
}

}  // namespace
}  // namespace tablut
