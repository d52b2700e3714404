#include "tools/solver/solver.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <map>

#include "core/notation.h"
#include "core/position_hash.h"
#include "core/text.h"
#include "tests/support/fake_evaluators.h"
#include "tests/support/games.h"
#include "tools/solver/checker.h"
#include "tools/solver/depth_first.h"

namespace tablut {
namespace {

using testing::Contains;
using testing::IsEmpty;

/// Confident, and wrong at random.
FakeEvaluator misleading_evaluator() {
  return FakeEvaluator(
      [](const Position& position) { return static_cast<float>(hash_of(position) % 101) / 100; },
      [](Move move) { return static_cast<float>(mix(move.from(), move.to()) % 5); });
}

Solution solution_of(const Game& game, std::optional<int> max_plies, const Limits& limits = {}) {
  FakeEvaluator evaluator = misleading_evaluator();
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

using Win = std::optional<std::pair<Side, int>>;

Win quickest_win(Game game, int max_plies) {
  for (int plies = 0; plies <= max_plies; ++plies) {
    for (const Side side : {Side::kWhite, Side::kBlack}) {
      if (wins_in(game, side, plies)) return {{side, plies}};
    }
  }
  return std::nullopt;
}

Win win_of(const Solution& solution) {
  return solution.proof ? Win({solution.proof->winner, solution.proof->plies}) : std::nullopt;
}

std::string story_of(const Game& game) {
  return fmt::format("{}: {} then {}", describe(game.variant().rules()),
                     to_string(game.position_at(0)), to_string(game.moves()));
}

/// Checks the proof as its file would give it, and plays the main line. Returns how that ends.
Reason expect_sound(Game game, const Solution& solution) {
  const Certificate& proof = solution.proof.value();
  EXPECT_EQ(parse_certificate(to_text(proof)), proof);
  EXPECT_EQ(check(proof).fault, std::nullopt) << to_text(proof);
  for (const Move move : solution.line) game.play_checked(move);
  EXPECT_EQ(game.outcome().value().result, win_for(proof.winner));
  EXPECT_LE(std::ssize(solution.line), proof.plies);
  return game.outcome()->reason;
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

TEST(Solver, AgreesWithMinimaxWhenRepetitionsAreNear) {
  int history_mattered = 0;
  for (int seed = 0; seed < 300; ++seed) {
    Random random(seed);
    Rules rules = random_rules(random);
    rules.repetition_count = 2 + seed % 2;
    rules.max_plies = seed % 5 == 0 ? 9 : 0;
    const Variant variant(rules);
    const Game game = sparse_game(variant, random);
    expect_exact(game, 5);
    if (win_of(solution_of(game, 5)) != win_of(solution_of({variant, game.position()}, 5))) {
      ++history_mattered;
    }
  }
  EXPECT_GT(history_mattered, 10);
}

TEST(Solver, WhatFailsOnOnePathIsTriedAgainOnAnother) {
  for (int seed = 0; seed < 150; ++seed) {
    Random random(seed);
    Rules rules = random_rules(random);
    rules.repetition_count = 2;
    rules.max_plies = 0;
    const Variant variant(rules);
    const Game walk = sparse_game(variant, random);
    Game game(variant, walk.position());
    const Limits limits;
    Budget budget(limits);
    Plans plans(budget);
    DepthFirst search(game, game.mover(), plans, budget);
    for (int tries = 0; tries < 20; ++tries) {
      while (game.plies() < 6 && !game.over()) game.play(restless_move(game, random));
      for (; game.plies() > 0; game.undo()) {
        if (search.win(3, Breadth::kFull)) continue;
        EXPECT_FALSE(wins_in(game, search.attacker(), 3)) << story_of(game);
      }
    }
  }
}

TEST(Solver, EveryDeepProofPassesTheChecker) {
  int deep = 0;
  Random random(1);
  for (const std::vector<std::string>& row : read_table("tactics.tsv")) {
    // A few idle moves loosen the case's net, and leave positions that may not come again.
    Rules rules = brainking().rules();
    rules.repetition_count = with_probability(random, 0.8) ? 2 : 3;
    rules.repetition = static_cast<Rules::Repetition>(random_index(random, 4));
    const Variant variant(rules);
    Game game = game_from(variant, row[0]);
    while (!game.over() && game.plies() < 4) game.play(restless_move(game, random));
    FakeEvaluator evaluator;
    const Solution solution = solve(game, evaluator, {.limits = {.nodes = 60'000}});
    if (!solution.proof) continue;
    expect_sound(game, solution);
    if (solution.proof->plies >= 7) ++deep;
  }
  EXPECT_GT(deep, 1000);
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

}  // namespace
}  // namespace tablut
