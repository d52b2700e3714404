#include <gmock/gmock.h>

#include <atomic>
#include <stdexcept>

#include "tests/mcts/solver/solutions.h"
#include "tests/support/games.h"

namespace tablut {
namespace {

TEST(SolverThreads, FindTheSameLengthsAsOne) {
  MisleadingEvaluator evaluator;
  const auto rows = read_table("tactics.tsv");
  for (std::size_t i = 0; i < rows.size(); i += 4) {
    const Game game = game_from(brainking(), rows[i][0]);
    const int plies = std::stoi(rows[i][1]);
    const Solution exact = solve(game, evaluator, {.max_plies = plies + 2, .threads = 3});

    ASSERT_EQ(win_of(exact), Win({game.mover(), plies})) << rows[i][0];
    EXPECT_TRUE(exact.quickest);
    expect_sound(game, exact);
    EXPECT_EQ(solve(game, evaluator, {.max_plies = plies - 1, .threads = 3}).at_least, plies);
  }
}

TEST(SolverThreads, EveryLongProofPassesTheChecker) {
  MisleadingEvaluator evaluator;
  const Variant strict = variant("brainking", {"repetition_count=2"});
  int proofs = 0;
  for (const std::vector<std::string>& row : read_table("long-wins.tsv")) {
    const Game game = game_from(strict, row[0]);
    const Solution solution = solve(game, evaluator, {.limits = {.nodes = 200'000}, .threads = 3});
    EXPECT_LE(solution.nodes, 200'000);
    if (!solution.proof) continue;
    expect_sound(game, solution);
    ++proofs;
  }
  EXPECT_GT(proofs, 2);
}

TEST(SolverThreads, AllStopAtALimitOrAFault) {
  MisleadingEvaluator evaluator;
  const Game game(brainking());
  std::atomic<int> asked = 0;
  const SolveLimits patient{.keep_going = [&] { return ++asked < 50; }};
  const SolveLimits faulty{.keep_going = [&]() -> bool {
    if (++asked > 100) throw std::range_error("a fault");
    return true;
  }};

  EXPECT_EQ(solve(game, evaluator, {.limits = patient, .threads = 4}).stopped_by, Limit::kCaller);
  EXPECT_THROW(solve(game, evaluator, {.limits = faulty, .threads = 4}), std::range_error);
}

}  // namespace
}  // namespace tablut
