#include <gmock/gmock.h>

#include <algorithm>

#include "core/movement.h"
#include "core/symmetry.h"
#include "models/checkpoint.h"
#include "models/families.h"
#include "models/table/features.h"
#include "models/table/patterns.h"
#include "tests/models/specimens.h"
#include "tests/support/architectures.h"
#include "tests/support/games.h"

namespace tablut::table {
namespace {

/// The table and the side that a row belongs to.
std::pair<Table, Side> owner_of(std::size_t row) {
  std::size_t table = 0;
  while (row >= 2 * kTableRows.at(table)) row -= 2 * kTableRows[table++];
  return {static_cast<Table>(table), row < kTableRows[table] ? Side::kWhite : Side::kBlack};
}

std::vector<int> rows_at(const Features& features, Square square) {
  std::vector<int> rows;
  rows.reserve(kSquareLookups);
  for (const auto& lookup : features.square_rows) rows.push_back(lookup[square]);
  std::ranges::sort(rows);
  return rows;
}

TEST(TableFeatures, EachTableHasJustTheRowsThatItsPatternsNeed) {
  const auto count = [](const PatternClasses::Classes& of) { return std::ranges::max(of) + 1UL; };
  const PatternClasses& classes = PatternClasses::get();

  EXPECT_EQ(kTableRows[kOffset], count(classes.offset) * 4 * kPieceKinds);
  EXPECT_EQ(kTableRows[kKing], count(classes.king) * (kPieceKinds - 1));
  EXPECT_EQ(kTableRows[kSides], count(classes.sides) * kPieceKinds);
  EXPECT_EQ(kTableRows[kCorners], count(classes.corners) * kPieceKinds);
  EXPECT_EQ(kTableRows[kEnds], count(classes.ends) * kPieceKinds);
  EXPECT_EQ(kTableRows[kLines], count(classes.lines) * kPieceKinds);
}

TEST(TableFeatures, EveryRowIsInItsOwnTableAndOfTheSideToMove) {
  constexpr std::array kOfSquares{kOffset, kKing,  kSides, kCorners,
                                  kEnds,   kLines, kLines, kTactics};
  constexpr std::array kOfBoard{kMaterial, kClock, kRoom};
  int quiet_plies = 0;
  for_random_positions(100, [&](Game& game) {
    const Side mover = game.position().mover;
    const Features features = features_of(game.variant(), {game.position(), true, quiet_plies++});
    for (std::size_t i = 0; i < kSquareLookups; ++i) {
      for (const int row : features.square_rows[i])
        ASSERT_EQ(owner_of(row), std::pair(kOfSquares[i], mover));
    }
    for (std::size_t i = 0; i < kBoardLookups; ++i)
      ASSERT_EQ(owner_of(features.board_rows[i]), std::pair(kOfBoard[i], mover));
  });
}

TEST(TableFeatures, TurnWithTheBoardUnderAnyRules) {
  Random random(1);
  for_random_positions(100, [&](Game& game) {
    const Symmetry turn(static_cast<int>(random_index(random, Symmetry::kCount)));
    const Features plain = features_of(game.variant(), {game.position()});
    const Features turned = features_of(game.variant(), {turn(game.position())});

    ASSERT_EQ(plain.board_rows, turned.board_rows);
    for (Square square = 0; square < kSquareCount; ++square) {
      ASSERT_EQ(rows_at(plain, square), rows_at(turned, turn(square))) << game.position();
      ASSERT_EQ(plain.open[square], turned.open[turn(square)]);
    }
  });
}

TEST(TableNetwork, SeesThePliesSinceTheLastCapture) {
  const auto network = make_evaluator(brainking(), lively_weights(table_of(16, 1), 1), Device());
  const Game game(brainking());
  Query early;
  early.ask(game, game.legal_moves());
  Query late = early;
  late.quiet_plies = 40;

  network->evaluate(std::array{&early, &late});

  EXPECT_NE(early.chances.draw, late.chances.draw);
}

}  // namespace
}  // namespace tablut::table
