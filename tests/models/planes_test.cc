#include "models/conv/planes.h"

#include <gmock/gmock.h>

#include <set>

#include "core/symmetry.h"
#include "models/interface/policy_map.h"
#include "tests/support/games.h"

namespace tablut {
namespace {

using testing::ElementsAre;

Bitboard plane_of(const Game& game, Plane plane) {
  const Planes planes = encode_planes(game.variant(), game.position(), game.repeated());
  return squares_where(
      [&](int file, int rank) { return (planes[square_at(file, rank)] >> plane & 1) != 0; });
}

TEST(Planes, ShowWhatTheRulesImply) {
  const Game game = game_from(brainking(), Side::kBlack, R"(
      5  . . b . . . . . .
      4  . . . b . . . . .
      3  . b K w . . . . .
      2  b . . . . . . . .
      1  . . b . . . . . .)");

  EXPECT_THAT(square_names(plane_of(game, kKing)), ElementsAre("c3"));
  EXPECT_THAT(square_names(plane_of(game, kKingReach)), ElementsAre("c2", "c4"));
  EXPECT_THAT(square_names(plane_of(game, kCapturable)), ElementsAre("d3"));
  EXPECT_THAT(square_names(plane_of(game, kCaptureSquares)), ElementsAre("d2"));
  EXPECT_THAT(square_names(plane_of(game, kSpecialSquares)), ElementsAre("e5"));
  EXPECT_TRUE(plane_of(game, kKingReachInTwo).has(square_at(8, 1)));
  EXPECT_EQ(plane_of(game, kBlackToMove), Bitboard::all());
  EXPECT_EQ(plane_of(game, kWhiteToMove), Bitboard());
}

TEST(Planes, TurnWithTheBoard) {
  for_random_positions(100, [](Game& game) {
    const Planes planes = encode_planes(game.variant(), game.position(), false);
    for (const Symmetry symmetry : Symmetry::all()) {
      Planes turned;
      for (const Square square : Bitboard::all()) turned[symmetry(square)] = planes[square];
      EXPECT_EQ(encode_planes(game.variant(), symmetry(game.position()), false), turned);
    }
  });
}

TEST(PolicyMap, GivesEveryMoveASlotOfItsOwn) {
  std::set<int> slots;
  for (const Square from : Bitboard::all()) {
    for (const Square to : Bitboard::all()) {
      if ((file_of(from) == file_of(to)) != (rank_of(from) == rank_of(to)))
        slots.insert(policy_slot({from, to}));
    }
  }
  EXPECT_EQ(slots.size(), kSquareCount * 16);
  EXPECT_GE(*slots.begin(), 0);
  EXPECT_LT(*slots.rbegin(), kPolicySlots);
}

}  // namespace
}  // namespace tablut
