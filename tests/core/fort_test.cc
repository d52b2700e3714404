#include "core/fort.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <map>

#include "core/base/error.h"
#include "core/movement.h"
#include "core/notation.h"
#include "core/symmetry.h"
#include "tests/support/forts.h"
#include "tests/support/games.h"

namespace tablut {
namespace {

std::optional<Fort> fort_under(const std::vector<std::string>& changes,
                               std::string_view position = kFortPosition,
                               Side owner = Side::kWhite) {
  const Variant& rules = variant("brainking", changes);
  return find_fort(rules, game_from(rules, position).position(), owner);
}

TEST(Forts, AreWorthWhatTheRulesGiveToASideThatWaits) {
  EXPECT_EQ(fort_under({}), (Fort{Side::kWhite, Result::kDraw}));
  EXPECT_EQ(fort_under({"repetition=black-loses"}), (Fort{Side::kWhite, Result::kWhite}));
  EXPECT_EQ(fort_under({"repetition=black-loses", "max_plies=500"}),
            (Fort{Side::kWhite, Result::kDraw}));
  EXPECT_EQ(fort_under({"repetition=white-loses"}), std::nullopt);
  EXPECT_EQ(fort_under({"repetition=repeater-loses"}), std::nullopt);
  EXPECT_EQ(fort_under({"repetition=forbidden"}), std::nullopt);
  EXPECT_EQ(fort_under({"max_plies=500", "ply_limit=white-loses"}), std::nullopt);
  for (const char* way_to_draw : {"max_quiet_plies=100", "no_moves=draw"})
    EXPECT_EQ(fort_under({"repetition=black-loses", way_to_draw}),
              (Fort{Side::kWhite, Result::kDraw}));
  EXPECT_EQ(fort_under({"encirclement=true"}), std::nullopt);
}

TEST(Forts, BothSidesMayHaveOne) {
  const Position shut_in = game_from(brainking(), kFortPosition).position();
  Position free_to_leave = shut_in;
  free_to_leave.black -= Bitboard::of(square_at(6, 3));

  EXPECT_EQ(find_fort(brainking(), shut_in), (Fort{Side::kWhite, Result::kDraw, true}));
  EXPECT_EQ(find_fort(brainking(), free_to_leave), (Fort{Side::kWhite, Result::kDraw, false}));
}

TEST(Forts, NeedEveryGuardSafeAndAMoveToSpare) {
  // Without f4, f3 can be taken from f2 and f4.
  EXPECT_EQ(fort_under({}, "/2ttt2t1/1tTTTt3/1tTK1Tt2/2tTT1t2/3t1t3/4t4/t6t1/4t4/9/ b"),
            std::nullopt);
  // A closed wall, with no room inside.
  EXPECT_EQ(fort_under({}, "/9/2TT5/2TKT4/3TT4/9/9/t6t1/4t4/9/ b"), std::nullopt);
  // The king is a part of this wall, and a guard can step between d3 and e3.
  const std::string_view in_the_wall = "/9/2TTT4/2TT1T3/3TTK3/9/9/t6t1/4t4/9/ b";
  EXPECT_EQ(fort_under({}, in_the_wall), (Fort{Side::kWhite, Result::kDraw}));
}

TEST(Forts, BlackHasOneThatShutsEveryCorner) {
  const auto blacks = [](std::string_view position) {
    return fort_under({"escape=corner"}, position, Side::kBlack);
  };

  EXPECT_EQ(blacks("/2t3t2/1t5t1/t7t/9/4K4/2T6/t7t/1t5t1/2t3t2/ w"), std::nullopt)
      << "Black has no move to spare";
  EXPECT_EQ(blacks("/1t1t2t2/2t4t1/1t6t/t8/4K4/2T6/t7t/1t5t1/2t3t2/ w"),
            (Fort{Side::kBlack, Result::kDraw}));
  EXPECT_EQ(blacks("/1t1t2t2/2t4t1/1t6t/t8/4K4/2T6/t7t/7t1/2t3t2/ w"), std::nullopt)
      << "b8 is open";
}

/// One of a few forts, anywhere on the board, with a piece or two changed.
std::optional<Game> near_fort(const Variant& rules, Random& random) {
  const std::vector<std::string_view> shapes{
      "/9/2TTT4/2TK1T3/3TTT3/9/9/9/9/9/ b", "/9/2TT5/1T1KT4/1TT1T4/3TT4/9/9/9/9/ b",
      "/2T2T3/2TK1T3/3TT4/9/9/9/9/9/9/ b", "/1t1t2t2/2t4t1/1t6t/t8/4K4/2T6/t7t/1t5t1/2t3t2/ w"};
  Position position = parse_position(random_element(random, shapes), Side::kWhite);
  const auto any_square = [&] { return static_cast<Square>(random_index(random, kSquareCount)); };
  if (position.black.none()) {
    const int shift = square_at(random_index(random, 3), random_index(random, 4));
    position.guards = position.guards.shifted(shift) & Bitboard::all();
    position.king += shift;
    for (int i = 0; i < 16; ++i) position.black |= Bitboard::of(any_square()) - position.white();
  }
  if (with_probability(random, 0.3)) position.guards -= Bitboard::of(any_square());
  if (with_probability(random, 0.3))
    position.guards |= Bitboard::of(any_square()) - position.occupied();
  position.black &= rules.soldier_stops();
  position.guards &= rules.soldier_stops();
  position.mover = with_probability(random, 0.5) ? Side::kWhite : Side::kBlack;
  try {
    Game game(rules, Symmetry(static_cast<int>(random_index(random, Symmetry::kCount)))(position));
    if (!game.over()) return game;
  } catch (const InputError&) {
    return std::nullopt;
  }
  return std::nullopt;
}

bool keeps(Game& game, Move move, const Fort& fort) {
  game.play(move);
  const bool kept = game.over() ? game.outcome()->result != win_for(opponent(fort.owner))
                                : find_fort(game.variant(), game.position(), fort.owner) == fort;
  game.undo();
  return kept;
}

// By induction, this is what a fort claims.
TEST(Forts, OutlastEveryMoveOfTheOpponentAndSomeMoveOfTheOwner) {
  Random random(1);
  std::map<Side, int> found;
  for (int trial = 0; trial < 6000; ++trial) {
    const Variant rules(random_rules(random));
    std::optional<Game> game = near_fort(rules, random);
    const Side owner = trial % 2 == 0 ? Side::kWhite : Side::kBlack;
    const std::optional<Fort> fort =
        game ? find_fort(rules, game->position(), owner) : std::nullopt;
    if (!fort) continue;
    ++found[fort->owner];
    while (!game->over() && game->plies() < 24) {
      MoveList moves = game->legal_moves();
      const std::size_t legal = moves.size();
      moves.erase_if([&](Move move) { return !keeps(*game, move, *fort); });
      ASSERT_GE(moves.size(), game->mover() == fort->owner ? 1 : legal)
          << describe(rules.rules()) << ": " << game->position();
      game->play(random_element(random, moves));
    }
  }
  EXPECT_GT(found[Side::kWhite], 50);
  EXPECT_GT(found[Side::kBlack], 20);
}

}  // namespace
}  // namespace tablut
