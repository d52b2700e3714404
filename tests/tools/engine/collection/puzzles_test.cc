#include "tools/engine/collection/puzzles.h"

#include <gmock/gmock.h>

#include "core/base/text.h"
#include "core/symmetry.h"
#include "tests/support/fake_evaluators.h"
#include "tests/support/games.h"

namespace tablut {
namespace {

// The table is from an exhaustive search that shares nothing with the solver.
TEST(Puzzles, AreTheWinsWithOneQuickestMove) {
  FakeEvaluator evaluator(count_material);
  std::array<int, 2> seen{};
  for (const auto& row : read_table("tactics.tsv")) {
    const Position position = parse_position(row[0], Side::kWhite);
    const int plies = std::stoi(row[1]);
    const std::vector<Move> best = parse_moves(row[2]);
    if (plies > 5) continue;

    const auto puzzle =
        puzzle_at(brainking(), position, evaluator, {.min_plies = 1, .max_plies = 5});

    ASSERT_EQ(puzzle.has_value(), best.size() == 1) << row[0];
    ++seen[puzzle ? 1 : 0];
    if (!puzzle) continue;
    EXPECT_EQ(puzzle->plies, plies) << row[0];
    EXPECT_EQ(puzzle->line.front(), best.front()) << row[0];
  }
  EXPECT_THAT(seen, testing::Each(testing::Gt(5)));
}

TEST(Puzzles, AreListedOnceForAllTheirMirrorImages) {
  const Position position = game_from(brainking(), "/8t/9/9/2K6/9/9/9/9/9/ w").position();
  PuzzleList list;

  for (const Symmetry symmetry : Symmetry::all())
    list.add({Rules(), symmetry(position), 3, {}, ""});
  list.add({load_rules("saami"), position, 3, {}, ""});

  EXPECT_EQ(list.puzzles().size(), 2);
}

}  // namespace
}  // namespace tablut
