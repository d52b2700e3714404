#include "mcts/solver/solver.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <map>

#include "core/base/text.h"
#include "core/movement.h"
#include "core/notation.h"
#include "core/tactics.h"
#include "mcts/solver/depth_first.h"
#include "tests/mcts/solver/solutions.h"
#include "tests/support/fake_evaluators.h"
#include "tests/support/forts.h"
#include "tests/support/games.h"

namespace tablut {
namespace {

using testing::Contains;
using testing::IsEmpty;

Solution solution_of(const Game& game, std::optional<int> max_plies,
                     const SolveLimits& limits = {}) {
  MisleadingEvaluator evaluator;
  return solve(game, evaluator, {.max_plies = max_plies, .limits = limits});
}

/// Plain minimax on Game alone.
bool wins_in(Game& game, Side side, int plies) {
  if (game.over()) return game.outcome()->result == win_for(side);
  if (plies == 0) return false;
  const auto wins_after = [&](Move move) {
    game.play(move);
    const bool wins = wins_in(game, side, plies - 1);
    game.undo();
    return wins;
  };
  const MoveList moves = game.legal_moves();
  return game.mover() == side ? std::ranges::any_of(moves, wins_after)
                              : std::ranges::all_of(moves, wins_after);
}

Win quickest_win(Game game, int max_plies) {
  for (int plies = 0; plies <= max_plies; ++plies) {
    for (const Side side : {Side::kWhite, Side::kBlack}) {
      if (wins_in(game, side, plies)) return {{side, plies}};
    }
  }
  return std::nullopt;
}

/// Returns how the main line ends, if there is a win.
std::optional<Reason> expect_exact(Game game, int max_plies) {
  const Solution solution = solution_of(game, max_plies);
  const Win expected = quickest_win(game, max_plies);
  EXPECT_EQ(win_of(solution), expected) << story_of(game);
  EXPECT_EQ(solution.stopped_by, std::nullopt);
  EXPECT_EQ(solution.quickest, expected.has_value());
  if (!solution.proof) return std::nullopt;

  const Reason reason = expect_sound(game, solution);
  int plies = solution.proof->plies;
  for (const Move best : solution.line) {
    game.play(best);
    --plies;
    EXPECT_EQ(quickest_win(game, plies), Win({solution.proof->winner, plies})) << story_of(game);
  }
  return reason;
}

/// A few pieces on an open board, after moves that often go back on themselves.
Game sparse_game(const Variant& variant, Random& random) {
  while (true) {
    Game game = random_game(variant, random);
    if (game.position().occupied().count() > 7) continue;
    for (std::size_t plies = random_index(random, 9); plies > 0 && !game.over(); --plies) {
      game.play(restless_move(game, random));
    }
    if (!game.over() && !quickest_win(game, 1)) return game;
  }
}

/// The same position, by a history that began just after `played`, so that to play it repeats.
std::optional<Game> after_taking_back(Game game, Move played) {
  const Position wanted = game.position();
  game.play(played);
  for (const Move idle : game.legal_moves()) {
    Game path(game.variant(), game.position());
    for (const Move step : {idle, Move(played.to(), played.from()), Move(idle.to(), idle.from())}) {
      if (!path.over() && is_legal(path.variant(), path.position(), step)) path.play(step);
    }
    if (!path.over() && path.position() == wanted) return path;
  }
  return std::nullopt;
}

TEST(Solver, GivesTheLengthAndAMoveOfEveryCase) {
  for (const std::vector<std::string>& row : read_table("tactics.tsv")) {
    const Game game = game_from(brainking(), row[0]);
    const int plies = std::stoi(row[1]);
    for (const std::optional<int> max_plies : {std::optional<int>(), {plies}}) {
      const Solution solution = solution_of(game, max_plies);
      ASSERT_EQ(win_of(solution), Win({game.mover(), plies})) << row[0];
      EXPECT_TRUE(solution.quickest);
      EXPECT_THAT(split(row[2]), Contains(to_string(solution.line.front())));
      expect_sound(game, solution);
    }
    const Solution too_short = solution_of(game, plies - 1);
    EXPECT_EQ(too_short.proof, std::nullopt);
    EXPECT_EQ(too_short.at_least, plies);
  }
}

TEST(Solver, AgreesWithMinimaxUnderRandomRules) {
  std::map<Reason, int> wins;
  for_random_positions(150, [&](Game& game) {
    if (const auto reason = expect_exact(game, 3)) ++wins[*reason];
  });
  EXPECT_GT(wins[Reason::kEscape], 100);
  EXPECT_GT(wins[Reason::kKingCaptured], 10);
  EXPECT_GT(wins[Reason::kRepetition], 10);
}

TEST(Solver, AgreesWithMinimaxWhenRepetitionsAndLimitsAreNear) {
  int history_mattered = 0;
  for (int seed = 0; seed < 500; ++seed) {
    Random random(seed);
    Rules rules = random_rules(random);
    rules.repetition_count = 2 + seed % 2;
    rules.max_plies = seed % 5 == 0 ? 9 : 0;
    rules.max_quiet_plies = seed % 7 == 0 ? 8 : 0;
    const Variant variant(rules);
    const Game game = sparse_game(variant, random);
    expect_exact(game, 5);
    if (win_of(solution_of(game, 5)) != win_of(solution_of({variant, game.position()}, 5))) {
      ++history_mattered;
    }
  }
  EXPECT_GT(history_mattered, 10);
}

TEST(Solver, ReusesNoWinThatALimitOnQuietPliesWouldSpoil) {
  int proofs = 0;
  for (int seed = 0; seed < 60; ++seed) {
    Random random(seed);
    Rules rules = load_rules("corner");
    rules.max_quiet_plies = 6 + seed % 7;
    const Variant variant(rules);
    const Game game = seed < 7 ? game_from(variant, "/9/t2t5/1tt6/6Kt1/9/t8/2t6/4t4/4t4/ b")
                               : sparse_game(variant, random);
    const Solution solution =
        solution_of(game, std::nullopt, {.nodes = seed < 7 ? 2'000'000 : 100'000});
    if (!solution.proof) continue;
    ++proofs;
    expect_sound(game, solution);
  }
  EXPECT_GT(proofs, 20);
}

TEST(Solver, AWinThatARepetitionSpoilsOnOnePathStandsOnAnother) {
  int spoilt = 0;
  for (const std::vector<std::string>& row : read_table("tactics.tsv")) {
    if (split(row[2]).size() > 1) continue;
    const Game fresh = game_from(variant("brainking", {"repetition_count=2"}), row[0]);
    const std::optional<Game> taken_back = after_taking_back(fresh, tablut::move(row[2]));
    if (!taken_back) continue;
    ++spoilt;

    const SolveLimits limits;
    Budget budget(limits);
    Knowledge knowledge(fresh.mover(), budget);
    knowledge.failures.grow_to(1 << 12);
    DepthFirst search(*taken_back, knowledge);
    Game& game = search.game();
    EXPECT_FALSE(search.win(std::stoi(row[1]), Breadth::kFull)) << story_of(game);
    game = fresh;
    EXPECT_TRUE(search.win(std::stoi(row[1]), Breadth::kFull)) << story_of(game);
  }
  EXPECT_GT(spoilt, 20);
}

TEST(Solver, EveryLongProofPassesTheChecker) {
  int long_proofs = 0;
  Random random(1);
  for (const std::vector<std::string>& row : read_table("long-wins.tsv")) {
    for (const std::string rule : {"draw", "white-loses", "black-loses", "repeater-loses"}) {
      // At a count of two, any loop that is left in a proof ends the game.
      Game game =
          game_from(variant("brainking", {"repetition_count=2", "repetition=" + rule}), row[0]);
      FakeEvaluator evaluator;
      const auto nodes = static_cast<std::int64_t>(20'000 + random_index(random, 200'000));
      const Solution solution = solve(game, evaluator, {.limits = {.nodes = nodes}});
      if (!solution.proof) continue;
      expect_sound(game, solution);
      EXPECT_FALSE(wins_within(game, solution.proof->winner, std::min(solution.at_least - 1, 5)));
      if (solution.proof->plies >= 7) ++long_proofs;
    }
  }
  EXPECT_GT(long_proofs, 25);
}

TEST(Solver, WhatWinsAfterAPassIsImitatedButNotKnownToWin) {
  int imitated = 0;
  for (const std::vector<std::string>& row : read_table("tactics.tsv")) {
    const Position passed = game_from(brainking(), row[0]).position();
    Position before = passed;
    before.mover = opponent(passed.mover);
    const SolveLimits limits;
    Budget budget(limits);
    Knowledge knowledge(passed.mover, budget);
    DepthFirst search(Game(brainking(), before), knowledge);
    const Found idle = search.win_after_pass(5);
    if (!idle) continue;

    EXPECT_EQ(search.game().position(), before);
    EXPECT_EQ(knowledge.plans.find(passed, 5), std::nullopt);
    const Move reply = search.game().legal_moves()[0];
    search.after(reply, [&] {
      if (!search.imitate(*idle, 5)) return;
      ++imitated;
      EXPECT_TRUE(wins_within(search.game(), passed.mover, 5)) << story_of(search.game());
    });
  }
  EXPECT_GT(imitated, 30);
}

TEST(Plans, AQuickerWinReplacesOneThatGoesRoundToIt) {
  const SolveLimits limits;
  Budget budget(limits);
  Plans plans(budget);
  const Position position = brainking().start();
  const StepId direct = plans.attack(move("e5-e3"), plans.defence({}, true, false));
  const StepId detour =
      plans.attack(move("e3-b3"), plans.defence({{move("d1-d3"), direct}}, true, false));

  EXPECT_EQ(plans.settle(position, direct), direct);
  EXPECT_EQ(plans.settle(position, detour), direct);
  EXPECT_EQ(plans.find(position, 3), direct);
  EXPECT_EQ(plans.find(position, 2), std::nullopt);
}

TEST(Plans, AWinThatNeedsARepetitionIsNotOfferedToOtherPaths) {
  const SolveLimits limits;
  Budget budget(limits);
  Plans plans(budget);
  const Position position = brainking().start();
  const StepId repeats = plans.attack(
      move("e3-b3"), plans.defence({{move("d1-d3"), Plans::ending(1, true)}}, true, false));

  EXPECT_EQ(plans.settle(position, repeats), repeats);
  EXPECT_EQ(plans.find(position, 9), std::nullopt);
}

TEST(Solver, AGameThatIsOverIsWonInNoPlies) {
  const Game game = game_from(brainking(), "/9/9/2K6/9/9/9/9/7t1/9/ w", "c3-c1");
  const Solution solution = solution_of(game, std::nullopt);

  EXPECT_EQ(win_of(solution), Win({Side::kWhite, 0}));
  EXPECT_THAT(solution.line, IsEmpty());
  expect_sound(game, solution);
}

TEST(Solver, StopsAtEachLimitAndClaimsNoMoreThanItKnows) {
  const Game game(brainking());
  int asked = 0;
  const Solution by_nodes = solution_of(game, 20, {.nodes = 30'000});
  const Solution by_memory = solution_of(game, 20, {.bytes = 20'000});
  const Solution by_caller = solution_of(game, 20, {.keep_going = [&] { return ++asked < 9; }});

  EXPECT_EQ(by_nodes.stopped_by, Limit::kNodes);
  EXPECT_EQ(by_nodes.nodes, 30'000);
  EXPECT_EQ(by_memory.stopped_by, Limit::kMemory);
  EXPECT_EQ(by_caller.stopped_by, Limit::kCaller);
  for (const Solution& solution : {by_nodes, by_memory, by_caller}) {
    EXPECT_EQ(solution.proof, std::nullopt);
    EXPECT_FALSE(solution.quickest);
    EXPECT_LE(solution.at_least, 7);
  }
}

TEST(Solver, WhateverItSaysWhenCutShortIsTrue) {
  const std::vector<std::string> row = read_table("tactics.tsv").front();
  const Game game = game_from(brainking(), row[0]);
  const int plies = std::stoi(row[1]);
  for (std::int64_t nodes = 1; nodes < 100'000; nodes += 1 + nodes / 4) {
    const Solution solution = solution_of(game, plies + 4, {.nodes = nodes});
    EXPECT_LE(solution.at_least, plies);
    EXPECT_EQ(solution.quickest, !solution.stopped_by);
    if (solution.proof) expect_sound(game, solution);
  }
}

TEST(Solver, KnowsAtOnceThatNoWinLiesAgainstAFort) {
  const SolveLimits limits{.nodes = 100};
  Budget budget(limits);
  Knowledge knowledge(Side::kBlack, budget);
  for (const char* moves : {"", "a7-a8"}) {
    DepthFirst search(game_from(brainking(), kFortPosition, moves), knowledge);
    EXPECT_EQ(search.win(kMaxProofPlies, Breadth::kFull), std::nullopt);
  }
}

}  // namespace
}  // namespace tablut
