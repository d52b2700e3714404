#include <gmock/gmock.h>

#include <algorithm>
#include <map>

#include "core/movement.h"
#include "core/tactics.h"
#include "mcts/solver/estimate.h"
#include "mcts/solver/zones/zone_checker.h"
#include "mcts/solver/zones/zone_search.h"
#include "mcts/solver/zones/zone_text.h"
#include "tests/mcts/solver/solutions.h"
#include "tests/support/fake_evaluators.h"
#include "tests/support/games.h"
#include "tests/support/refusal.h"
#include "tests/support/scratch.h"

namespace tablut {
namespace {

using testing::HasSubstr;
using testing::Optional;

/// Empty if the search finds no win.
ZoneProof zones_for(const Game& game, int plies, std::int64_t evaluations) {
  MisleadingEvaluator evaluator;
  const SolveLimits limits;
  Budget budget(limits);
  ZoneTable table(budget);
  ZoneFinder finder(table, budget);
  const FoundZone found =
      ZoneSearch(game, plies, Guide(evaluator), finder, budget).advance(evaluations);
  return found ? table.proof_from(*found) : ZoneProof();
}

/// Calls `visit` with proofs of random positions, under random rules that have no limits.
void for_random_proofs(int seeds, int plies,
                       const std::function<void(const Game&, const ZoneProof&, Random&)>& visit) {
  for (int seed = 0; seed < seeds; ++seed) {
    Random random(seed);
    Rules rules = random_rules(random);
    rules.max_plies = rules.max_quiet_plies = 0;
    rules.shieldwall = false;
    rules.no_moves = Rules::NoMoves::kLoses;
    const Variant variant(rules);
    const Game game = random_game(variant, random);
    const ZoneProof proof = zones_for(game, plies, 300);
    if (proof.size() > 1) visit(game, proof, random);
  }
}

std::vector<Zone> zones_after(const ZoneProof& proof, const ZoneStep& step) {
  std::vector<Zone> next;
  next.reserve(step.next.size());
  for (const ZoneId id : step.next) next.push_back(proof[id].zone);
  return next;
}

/// From nearly bare to nearly full.
Position random_position_in(const Variant& variant, const Zone& zone, Random& random) {
  Position position{{{}, zone.guards, zone.king}, zone.mover};
  const double black = std::uniform_real_distribution()(random);
  const double guards = 0.3 * std::uniform_real_distribution()(random);
  for (const Square square : variant.soldier_stops() - position.white()) {
    if (!zone.barred.has(square) && with_probability(random, black * black)) {
      position.black |= Bitboard::of(square);
    } else if (!zone.clear.has(square) && with_probability(random, guards)) {
      position.guards |= Bitboard::of(square);
    }
  }
  return position;
}

/// What a step claims of one position, by the rules alone.
bool step_holds_in(const Variant& variant, const Position& position, const Zone& zone,
                   const std::vector<Zone>& next) {
  const auto is_answered = [&](Move move) {
    Position after = position;
    if (apply_move(variant, after, move).win) return position.mover == Side::kWhite;
    return std::ranges::any_of(next, [&](const Zone& later) { return later.holds(after); });
  };
  if (position.mover == Side::kWhite)
    return is_legal(variant, position, zone.move) && is_answered(zone.move);
  for (const Square from : position.black) {
    for (const Square to : destinations(variant, position, from)) {
      if (!is_answered({from, to})) return false;
    }
  }
  return true;
}

/// Most such changes make a step claim too much.
void loosen(Zone& zone, std::vector<Zone>& next, Random& random) {
  const auto any_of = [&](Bitboard squares) {
    for (std::size_t skipped = squares.any() ? random_index(random, squares.count()) : 0;
         skipped > 0; --skipped) {
      squares -= Bitboard::of(squares.first());
    }
    return squares.any() ? Bitboard::of(squares.first()) : Bitboard();
  };
  switch (random_index(random, 5)) {
    case 0: zone.guards -= any_of(zone.guards); break;
    case 1: zone.clear -= any_of(zone.clear); break;
    case 2:
      if (!next.empty()) next.erase(next.begin() + random_index(random, next.size()));
      break;
    default: zone.barred -= any_of(zone.barred);
  }
}

TEST(Zones, EveryProofPassesTheCheckerUnderRandomRules) {
  std::map<int, int> by_plies;
  for_random_proofs(3000, 15, [&](const Game& game, const ZoneProof& proof, Random&) {
    ASSERT_EQ(fault_of_proof(game, proof, 15), std::nullopt) << story_of(game);
    ++by_plies[std::min<int>(proof.front().zone.plies, 7)];
  });
  EXPECT_GT(by_plies[4] + by_plies[5], 50);
  EXPECT_GT(by_plies[7], 20);
}

TEST(Zones, WhatTheCheckerAcceptsHoldsInEveryPositionThatIsTried) {
  int refused = 0;
  int accepted_though_loosened = 0;
  for_random_proofs(1200, 15, [&](const Game& game, const ZoneProof& proof, Random& random) {
    for (const ZoneStep& step : std::span(proof).first(std::min<std::size_t>(proof.size(), 12))) {
      Zone zone = step.zone;
      std::vector<Zone> next = zones_after(proof, step);
      // Each change that is accepted stays, so the zone ends as loose as the checker allows.
      for (int change = 0; change < 25; ++change) {
        Zone looser = zone;
        std::vector<Zone> fewer = next;
        loosen(looser, fewer, random);
        if (fault_of_step(game.variant(), looser, fewer)) {
          ++refused;
          continue;
        }
        if (looser != zone) ++accepted_though_loosened;
        zone = looser;
        next = fewer;
      }
      for (int trial = 0; trial < 30; ++trial) {
        const Position position = random_position_in(game.variant(), zone, random);
        ASSERT_TRUE(step_holds_in(game.variant(), position, zone, next))
            << describe(game.variant().rules()) << ": " << position;
      }
    }
  });
  EXPECT_GT(refused, 10'000);
  EXPECT_GT(accepted_though_loosened, 500);
}

TEST(Zones, OtherPositionsOfAZoneAreWonByTryingEverything) {
  int tried = 0;
  for_random_proofs(1500, 5, [&](const Game& game, const ZoneProof& proof, Random& random) {
    const Zone& zone = proof.front().zone;
    const Position position = random_position_in(game.variant(), zone, random);
    if (position.black.count() > 16 || position.guards.count() > 8) return;
    Game other(game.variant(), position);
    if (other.over()) return;
    ++tried;
    EXPECT_TRUE(wins_within(other, Side::kWhite, zone.plies)) << story_of(other);
  });
  EXPECT_GT(tried, 50);
}

TEST(Zones, AForkNeedsOnlyItsTwoLines) {
  const Game game = game_from(brainking(), Side::kBlack, R"(
      8  . . . . . . b . .
      7  . . K . . . b . .
      3  . b b . . . . . .)");

  EXPECT_EQ(to_text(zones_for(game, 2, 10).front()), "/9/9/9/9/9/9/eeK6/2e6/2e6/ 2 * 2 3");
}

TEST(ZoneSearch, KeepsTheGuidesClearFavouriteFirstWheneverItIsStopped) {
  const Move favourite = move("e4-d4");
  FakeEvaluator evaluator([](const Position&) { return chance_of_cost(20); },
                          [&](Move each) { return each == favourite ? 6.0F : 0.0F; });
  const SolveLimits limits;
  Budget budget(limits);
  ZoneTable table(budget);
  ZoneFinder finder(table, budget);
  ZoneSearch search(Game(brainking()), 51, Guide(evaluator, &evaluator), finder, budget);

  for (int pause = 0; pause < 50; ++pause) {
    ASSERT_EQ(search.advance(100), std::nullopt);
    ASSERT_EQ(search.tries().front().move, favourite) << pause;
  }
  EXPECT_GT(search.tries().size(), 1);
}

TEST(ZoneFinder, FindsAZoneWhereverItsOtherPiecesStand) {
  const Variant& variant = brainking();
  const SolveLimits limits;
  Budget budget(limits);
  ZoneTable table(budget);
  ZoneFinder finder(table, budget);
  Random random(1);
  const auto some_of = [&](Bitboard squares, double share) {
    Bitboard some;
    for (const Square square : squares) {
      if (with_probability(random, share)) some |= Bitboard::of(square);
    }
    return some;
  };
  const auto random_zone = [&](Square king) {
    const Bitboard free = variant.soldier_stops() - Bitboard::of(king);
    Zone zone{.barred = {}, .guards = Bitboard::of(free.first()), .clear = {}, .king = king};
    zone.barred = some_of(free - zone.guards, 0.4);
    zone.clear = some_of(zone.barred, 0.3);
    zone.plies = 3 + 2 * static_cast<int>(random_index(random, 4));
    return zone;
  };
  // It has no room for so many, but the first is in use all along.
  const Zone first = random_zone(square_at(2, 2));
  table.add(first, {});
  for (int added = 0; added < 5000; ++added) {
    const Zone newest = random_zone(first.king);
    table.add(newest, {});
    for (const Zone& zone : {first, newest}) {
      Position position = random_position_in(variant, zone, random);
      if (zone == first) position.black = variant.soldier_stops() - zone.barred - position.white();
      const FoundZone found = finder.find(position, zone.plies);
      ASSERT_TRUE(found) << added;
      EXPECT_TRUE(table[*found].holds(position));
      EXPECT_LE(table[*found].plies, zone.plies);
      position.guards -= zone.guards;
      EXPECT_FALSE(finder.find(position, zone.plies));
    }
  }
}

TEST(Zones, AProofMayNotRunIntoAPositionThatWouldEndTheGame) {
  const Variant rules = variant("brainking", {"repetition_count=2"});
  Game game = game_from(rules, Side::kWhite, R"(
      9  . . . b . . . . b
      7  b . . K . . . . b
      3  . . b b . . . . .)");
  const ZoneProof proof = zones_for(game, 3, 10);
  ASSERT_EQ(fault_of_proof(game, proof, 3), std::nullopt);

  // The same position, by way of the one that the first move leads to.
  const Move first = proof.front().zone.move;
  game.play(first);
  Game again(rules, game.position());
  for (const Move step : {move("i9-h9"), Move(first.to(), first.from()), move("h9-i9")})
    again.play(step);
  EXPECT_THAT(fault_of_proof(again, proof, 3), Optional(HasSubstr("may repeat")));
}

TEST(ZoneProofs, TheSecondVersionIsReadAndDamageIsNamed) {
  const std::string text = read_bytes(data_file("proof-v2.txt"));
  const auto with = [&](std::string_view old_text, std::string_view new_text) {
    return parse_certificate(
        std::string(text).replace(text.find(old_text), old_text.size(), new_text));
  };
  const Certificate proof = parse_certificate(text);

  EXPECT_EQ(check(proof).fault, std::nullopt);
  EXPECT_EQ(to_text(proof), text);
  EXPECT_EQ(with("zones\n", "\n ZONES # one a line\r\n"), proof);
  EXPECT_THAT(check(with("winner white", "winner black")).fault, Optional(HasSubstr("only wins")));
  EXPECT_THAT(check(with("max_plies=0", "max_plies=3")).fault, Optional(HasSubstr("limit")));
  EXPECT_THAT(check(with("no_moves=loses", "no_moves=draw")).fault, Optional(HasSubstr("rules")));
  EXPECT_THAT([&] { with("zones\n1 /", "zones\n1 /9"); }, refuses("is not a zone"));
  EXPECT_THAT([&] { with(" * ", " * 99999 "); }, refuses("zone 99999, which is missing"));
}

TEST(ProofEstimate, IsTheWorkItselfWhereOneSearchIsEnough) {
  FakeEvaluator evaluator;
  Random random(1);
  std::int64_t spent = 0;
  const auto work = [&](const Game& game) {
    return sample_work(game, Guide(evaluator), random, [] { return true; }, spent);
  };
  const std::string_view fork = "/9/9/2tt5/9/9/9/t2K4t/9/3t4t/ w";

  const std::optional<double> found = work(game_from(brainking(), fork));
  EXPECT_EQ(found, spent);
  EXPECT_GT(spent, 0);
  EXPECT_EQ(work(game_from(variant("brainking", {"no_moves=draw"}), fork)), std::nullopt);
}

}  // namespace
}  // namespace tablut
