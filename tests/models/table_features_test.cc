#include <gmock/gmock.h>

#include <algorithm>

#include "core/movement.h"
#include "core/symmetry.h"
#include "models/checkpoint.h"
#include "models/families.h"
#include "models/table/features.h"
#include "models/table/fine_patterns.h"
#include "models/table/patterns.h"
#include "tests/models/specimens.h"
#include "tests/support/architectures.h"
#include "tests/support/games.h"

namespace tablut::table {
namespace {

/// The table and the side that a row belongs to.
std::pair<Table, Side> owner_of(std::size_t row, Detail detail) {
  const TableRows& rows = table_rows(detail);
  std::size_t table = 0;
  while (row >= 2 * rows.at(table)) row -= 2 * rows[table++];
  return {static_cast<Table>(table), row < rows[table] ? Side::kWhite : Side::kBlack};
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

  EXPECT_EQ(kCoarseRows[kOffset], count(classes.offset) * 4 * kPieceKinds);
  EXPECT_EQ(kCoarseRows[kKing], count(classes.king) * (kPieceKinds - 1));
  EXPECT_EQ(kCoarseRows[kSides], count(classes.sides) * kPieceKinds);
  EXPECT_EQ(kCoarseRows[kCorners], count(classes.corners) * kPieceKinds);
  EXPECT_EQ(kCoarseRows[kEnds], count(classes.ends) * kPieceKinds);
  EXPECT_EQ(kCoarseRows[kLines], count(classes.lines) * kPieceKinds);

  const FinePatterns& fine = FinePatterns::get();
  const Bearings& from_corner = fine.bearings[0];
  EXPECT_EQ(kFineRows[kCorners], count(fine.blocks) * kPieceKinds);
  EXPECT_EQ(kFineRows[kEnds], (from_corner.zone[0] + 1UL) * kRings);
  EXPECT_EQ(kFineRows[kTactics], kFineRows[kEnds]);
  EXPECT_EQ(kFineRows[kLines], (from_corner.rank.group[0] + 1UL) * kRings);
  EXPECT_LE(first_row(Detail::kFine, kTableCount), std::numeric_limits<std::uint16_t>::max());
}

class EachDetail : public testing::TestWithParam<Detail> {};
INSTANTIATE_TEST_SUITE_P(TableFeatures, EachDetail, testing::Values(Detail::kCoarse, Detail::kFine),
                         [](const auto& one) {
                           return one.param == Detail::kFine ? "fine" : "coarse";
                         });

TEST_P(EachDetail, EveryRowIsInItsOwnTableAndOfTheSideToMove) {
  constexpr std::array kOfSquares{kOffset, kKing,  kSides, kCorners,
                                  kEnds,   kLines, kLines, kTactics};
  constexpr std::array kOfBoard{kMaterial, kClock, kRoom};
  int quiet_plies = 0;
  for_random_positions(100, [&](Game& game) {
    const Side mover = game.position().mover;
    const Features features =
        features_of(game.variant(), {game.position(), true, quiet_plies++}, GetParam());
    for (std::size_t i = 0; i < kSquareLookups; ++i) {
      for (const int row : features.square_rows[i])
        ASSERT_EQ(owner_of(row, GetParam()), std::pair(kOfSquares[i], mover));
    }
    for (std::size_t i = 0; i < kBoardLookups; ++i)
      ASSERT_EQ(owner_of(features.board_rows[i], GetParam()), std::pair(kOfBoard[i], mover));
  });
}

TEST_P(EachDetail, RowsTurnWithTheBoardUnderAnyRules) {
  Random random(1);
  for_random_positions(100, [&](Game& game) {
    const Symmetry turn(static_cast<int>(random_index(random, Symmetry::kCount)));
    const Features plain = features_of(game.variant(), {game.position()}, GetParam());
    const Features turned = features_of(game.variant(), {turn(game.position())}, GetParam());

    ASSERT_EQ(plain.board_rows, turned.board_rows);
    for (Square square = 0; square < kSquareCount; ++square) {
      ASSERT_EQ(rows_at(plain, square), rows_at(turned, turn(square))) << game.position();
      ASSERT_EQ(plain.open[square], turned.open[turn(square)]);
    }
  });
}

TEST_P(EachDetail, RowsMeanWhatTheyDidToStoredNetworks) {
  std::uint64_t digest = 0;
  for (const char* preset : {"brainking", "ashton", "corner"}) {
    const Variant rules(load_rules(preset));
    for (const std::vector<std::string>& row : read_table("tactics.tsv")) {
      const Features features =
          features_of(rules, {game_from(brainking(), row[0]).position()}, GetParam());
      for (const auto& lookup : features.square_rows) {
        for (const std::uint16_t number : lookup) digest = mix(digest, number);
      }
      for (const std::uint16_t number : features.board_rows) digest = mix(digest, number);
    }
  }
  EXPECT_EQ(digest, GetParam() == Detail::kFine ? 629921738306338615U : 13347572151309099745U);
}

TEST(TableFeatures, OnlyFineEndsTellWhichPieceLiesTowardTheKing) {
  // The king is on c3, and g3 lies between a soldier and a guard.
  const Square square = square_at(6, 2);
  const auto ends_with = [&](int black_file, int guard_file, Detail detail) {
    const Position position{{Bitboard::of(square_at(black_file, 2)),
                             Bitboard::of(square_at(guard_file, 2)), square_at(2, 2)},
                            Side::kWhite};
    return features_of(brainking(), {position}, detail).square_rows[4][square];
  };

  EXPECT_EQ(ends_with(4, 8, Detail::kCoarse), ends_with(8, 4, Detail::kCoarse));
  EXPECT_NE(ends_with(4, 8, Detail::kFine), ends_with(8, 4, Detail::kFine));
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
