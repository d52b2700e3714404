#include "tools/analysis/reasons.h"

#include <gmock/gmock.h>

#include "core/base/text.h"
#include "core/game_text.h"
#include "core/notation.h"
#include "core/tactics.h"
#include "tests/support/games.h"

namespace tablut {
namespace {

using testing::Contains;
using testing::ElementsAre;

/// Each reason for the line's first move, with the moves that show it.
std::vector<std::string> told(const Game& game, std::string_view line) {
  std::vector<std::string> texts;
  for (const MoveReason& reason : reasons_for(game, parse_moves(line)))
    texts.emplace_back(trimmed(reason.text + " " + to_string(reason.line)));
  return texts;
}

Game after(std::string_view moves) {
  return game_from(brainking(), to_string(usual_layout()), moves);
}

TEST(Reasons, SayWhatAMoveThreatensStopsAndAllows) {
  const Game open = after("e4-b4 a6-a7 e3-b3 a7-a8");
  EXPECT_THAT(told(open, "e5-e3"), Contains("threatens a win at the next move e3-i3"));

  const Game threatened = after("e4-b4 a6-a7 e3-b3 a7-a8 e5-e3");
  EXPECT_THAT(told(threatened, "a8-a9"), ElementsAre("allows White a win at the next move e3-i3"));
  EXPECT_THAT(told(threatened, "f1-f3"),
              Contains("stops White's threat of a win at the next move e3-i3"));
}

TEST(Reasons, TellOfCaptures) {
  EXPECT_THAT(told(after("e3-h3 a4-a3"), "e4-b4"), Contains("allows the capture of b4 a3-b3"));
  EXPECT_THAT(told(after("e3-h3 a4-a3 e4-b4"), "a3-b3"), Contains("captures b4"));
  EXPECT_THAT(told(after("e3-h3 a4-a3 e4-b4"), "a6-b6"), Contains("stops the capture of b5 e6-b6"));
  EXPECT_THAT(told(after("e3-h3 a4-a3"), "e4-b4"), Contains("threatens to capture b5 e6-b6"));
}

TEST(Reasons, ThatSpeakOfAWinAgreeWithBruteForce) {
  int wins = 0;
  Random random(1);
  for_random_positions(25, [&](Game& game) {
    if (game.over() || game.safe_plies() < 6 || random() % 4 != 0) return;
    const Move move = random_element(random, game.legal_moves());
    const std::vector<MoveReason> reasons = reasons_for(game, {&move, 1});
    Game next = game;
    next.play(move);
    if (next.over()) return;
    const bool allows_a_win = !reasons.empty() && reasons[0].text.starts_with("allows") &&
                              contains(reasons[0].text, "a win");
    EXPECT_EQ(allows_a_win && reasons[0].line.size() <= 3, wins_within(next, next.mover(), 3))
        << game.position() << " " << move;
    wins += static_cast<int>(allows_a_win);
    for (const MoveReason& reason : reasons) {
      Game line = next;
      if (!reason.follows) continue;
      for (const Move later : reason.line) line.play_checked(later);
      EXPECT_TRUE(line.over() || !contains(reason.text, "a win"));
    }
  });
  EXPECT_GT(wins, 5);
}

}  // namespace
}  // namespace tablut
