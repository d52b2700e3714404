#include <gmock/gmock.h>

#include <algorithm>
#include <functional>
#include <map>
#include <memory>

#include "core/base/text.h"
#include "core/notation.h"
#include "core/tactics.h"
#include "mcts/gumbel.h"
#include "mcts/puct.h"
#include "tests/support/fake_evaluators.h"
#include "tests/support/games.h"

namespace tablut {
namespace {

/// What both searches promise.
class EitherSearch : public testing::TestWithParam<std::string> {
 protected:
  static Decision search(const Game& game, int visits, Evaluator&& evaluator = FakeEvaluator()) {
    std::unique_ptr<Player> player;
    if (GetParam() == "Gumbel") {
      player = std::make_unique<GumbelPlayer>(
          evaluator, GumbelOptions{.simulations = visits, .candidates = 256});
    } else {
      player = std::make_unique<PuctPlayer>(
          evaluator, PuctOptions{.visits = static_cast<std::uint32_t>(visits)});
    }
    player->new_game(game.plies());
    return decide(*player, game);
  }
};

INSTANTIATE_TEST_SUITE_P(Search, EitherSearch, testing::Values("Gumbel", "Puct"),
                         [](const auto& test) { return test.param; });

TEST_P(EitherSearch, WinsAtOnceIfItCanAndNeverLosesAtOnceIfItNeedNot) {
  for_random_positions(400, [](Game& game) {
    const Move chosen = search(game, 1 + game.plies() % 8).move;
    EXPECT_EQ(loses_at_once(game, chosen), every_move_loses_at_once(game)) << game.position();
    const bool could_win = wins_at_once(game);
    const Side side = game.mover();
    game.play_checked(chosen);
    EXPECT_EQ(wins_within(game, side, 0), could_win) << game.position();
    game.undo();
  });
}

TEST_P(EitherSearch, TakesEveryWinInThreeWithoutSearching) {
  int tried = 0;
  for (const std::vector<std::string>& row : read_table("tactics.tsv")) {
    if (row[1] != "3") continue;
    ++tried;
    EXPECT_THAT(split(row[2]),
                testing::Contains(to_string(search(game_from(brainking(), row[0]), 1).move)));
  }
  EXPECT_EQ(tried, 6);
}

TEST_P(EitherSearch, FollowsTheValues) {
  const Game game = game_from(brainking(), to_string(usual_layout()),
                              "e3-c3 a4-b4 e7-f7 a6-a7 c3-c4 i6-i7 f7-f8");

  const Decision decision = search(game, 400, FakeEvaluator(count_material));

  EXPECT_TRUE(Game(game).play(decision.move).captured.any()) << decision.move;
}

TEST_P(EitherSearch, RepeatsWhenLosingAndNotWhenWinning) {
  const Game game = game_from(brainking(), to_string(usual_layout()),
                              "e3-d3 a4-a3 d3-e3 a3-a4 e3-d3 a4-a3 d3-e3");
  const auto believing = [](float white) {
    return FakeEvaluator([=](const Position&) { return white; });
  };

  EXPECT_EQ(search(game, 400, believing(0.9F)).move, move("a3-a4"));
  EXPECT_NE(search(game, 400, believing(0.1F)).move, move("a3-a4"));
}

TEST(Puct, TakesADrawOnlyIfItIsWorthMoreThanPlayingOn) {
  const Game game = game_from(brainking(), to_string(usual_layout()),
                              "e3-d3 a4-a3 d3-e3 a3-a4 e3-d3 a4-a3 d3-e3");
  for (const float black : {0.4F, 0.6F}) {
    for (const float draw_score : {0.2F, 0.5F, 0.8F}) {
      FakeEvaluator evaluator([=](const Position&) { return 1 - black; });
      PuctPlayer player(evaluator, {.visits = 400, .draw_score = draw_score});

      EXPECT_EQ(decide(player, game).move == move("a3-a4"), draw_score > black)
          << black << " against " << draw_score;
    }
  }
}

TEST(Gumbel, SpendsItsSimulationsAndNoMore) {
  for (const int simulations : {1, 2, 7, 32, 100}) {
    FakeEvaluator evaluator;
    GumbelPlayer player(evaluator, {.simulations = simulations, .candidates = 16});
    decide(player, Game(brainking()));
    EXPECT_EQ(evaluator.queries, simulations + 1);
  }
}

TEST(Gumbel, WithNothingToLearnItPlaysAndTeachesThePrior) {
  const Move liked = move("e3-b3");
  // The other 55 moves share the other half.
  FakeEvaluator evaluator([](const Position&) { return 0.5F; },
                          [=](Move legal) { return legal == liked ? std::log(55.0F) : 0.0F; });
  GumbelPlayer player(evaluator, {.simulations = 8});
  int played = 0;
  for (int seed = 0; seed < 1000; ++seed) {
    player.new_game(seed);
    const Decision decision = decide(player, Game(brainking()));
    played += decision.move == liked ? 1 : 0;
    ASSERT_NEAR(std::ranges::find(decision.policy, liked, &MoveShare::move)->share, 0.5, 1e-4);
  }
  EXPECT_NEAR(played, 500, 50);
}

TEST(Gumbel, ItsTargetIsADistributionOverMovesThatDoNotLoseAtOnce) {
  FakeEvaluator evaluator(count_material);
  GumbelPlayer player(evaluator, {.simulations = 12});
  for_random_positions(200, [&](Game& game) {
    const Decision decision = decide(player, game);
    float total = 0;
    for (const auto& [candidate, share] : decision.policy) {
      EXPECT_FALSE(loses_at_once(game, candidate));
      total += share;
    }
    const bool lost = decision.policy.empty();
    EXPECT_NEAR(lost ? 1 - decision.chances.score(game.mover()) : total, 1, 1e-4);
  });
}

TEST(Gumbel, ItsShareOfCheapSearchesSpendLittleAndTeachNoPolicy) {
  FakeEvaluator evaluator;
  GumbelPlayer player(evaluator, {.simulations = 12, .cheap_share = 0.75, .cheap_simulations = 3});
  int cheap = 0;
  for (int seed = 0; seed < 400; ++seed) {
    player.new_game(seed);
    evaluator.queries = 0;
    const bool teaches = !decide(player, Game(brainking())).policy.empty();
    ASSERT_EQ(evaluator.queries, teaches ? 13 : 4);
    cheap += teaches ? 0 : 1;
  }
  EXPECT_NEAR(cheap, 300, 30);
}

TEST(Gumbel, ACheapSearchWinsAtOnceIfItCanAndDoesNotGiveTheKingAway) {
  FakeEvaluator evaluator;
  GumbelPlayer player(evaluator, {.cheap_share = 1, .cheap_simulations = 1});
  for_random_positions(400, [&](Game& game) {
    const bool could_win = wins_at_once(game);
    const bool lost = every_move_loses_at_once(game);
    const Side side = game.mover();
    game.play_checked(decide(player, game).move);
    EXPECT_EQ(wins_within(game, side, 0), could_win) << game.position();
    EXPECT_TRUE(lost || game.over() || !king_decides(game.variant(), game.position()));
    game.undo();
  });
}

void run(PuctSearch& search, const Game& game) {
  search.start(game);
  for (QueryQueue queue; search.extend(queue); search.collect()) {
    queue.submit();
    queue.wait();
  }
}

TEST(Puct, ItsProofsAreTrue) {
  std::map<int, int> lengths;
  FakeEvaluator evaluator;
  for_random_positions(250, [&](Game& game) {
    PuctSearch search(evaluator, {.visits = 150});
    run(search, game);
    const Node& root = search.tree().root();
    if (!root.decided() || root.proof->plies > 4) return;
    ++lengths[root.proof->plies];
    const Side winner = root.proof->result == Result::kWhite ? Side::kWhite : Side::kBlack;
    EXPECT_TRUE(wins_within(game, winner, root.proof->plies)) << game.position();
  });
  EXPECT_EQ(lengths.size(), 4);
}

TEST(Puct, AShortWinThatItProvesIsTheQuickest) {
  int proven = 0;
  FakeEvaluator evaluator;
  for (const std::vector<std::string>& row : read_table("tactics.tsv")) {
    PuctSearch search(evaluator, {.visits = 5000});
    run(search, game_from(brainking(), row[0]));
    const Tree& tree = search.tree();
    if (!tree.root().proof) continue;
    ASSERT_EQ(tree.root().proof->result, win_for(tree.root().mover)) << row[0];
    ASSERT_EQ(tree.root().proof->plies, std::stoi(row[1])) << row[0];
    EXPECT_THAT(split(row[2]),
                testing::Contains(to_string(ranked_edges(tree, tree.root())[0].move)));
    ++proven;
  }
  EXPECT_GE(proven, 40) << "too few of the 120 were proven for the test to mean much";
}

TEST(Puct, BatchesItsLeavesAndStopsAtItsVisits) {
  FakeEvaluator evaluator;
  PuctSearch search(evaluator, {.visits = 1000, .batch = 16});
  run(search, Game(brainking()));

  EXPECT_EQ(evaluator.largest_batch, 16);
  EXPECT_EQ(search.tree().root().visits, 1000);
  EXPECT_EQ(search.tree().root().in_flight, 0);
}

TEST(Puct, KeepsTheSubtreeOfTheMovePlayed) {
  FakeEvaluator evaluator(count_material);
  PuctSearch search(evaluator, {.visits = 3000});
  Game game(brainking());
  run(search, game);
  const Edge best = ranked_edges(search.tree(), search.tree().root())[0];
  const std::uint32_t kept = search.tree().child(best).visits;
  ASSERT_GT(kept, 50);

  game.play(best.move);
  search.start(game);
  EXPECT_EQ(search.tree().root().visits, kept);
  evaluator.queries = 0;
  run(search, game);

  EXPECT_EQ(search.tree().root().visits, 3000);
  EXPECT_LE(evaluator.queries, 3000 - kept);
  search.start(Game(brainking()));
  EXPECT_EQ(search.tree().root().visits, 0) << "another game shares nothing";
}

/// Sure of a few moves, which it plays in every order.
FakeEvaluator narrow_evaluator() {
  return FakeEvaluator(count_material, [](Move move) {
    return static_cast<float>(mix(move.from(), move.to()) % 64);
  });
}

/// Calls `look` for each node, with the game at it.
void for_each_node(const Tree& tree, const Node& node, Game& game,
                   const std::function<void(const Node&)>& look) {
  look(node);
  for (const Edge& edge : tree.opened_edges(node)) {
    game.play_checked(edge.move);
    for_each_node(tree, tree.child(edge), game, look);
    game.undo();
  }
}

TEST(Puct, TranspositionsShareTheNodeWithTheSamePosition) {
  FakeEvaluator evaluator = narrow_evaluator();
  PuctSearch search(evaluator, {.visits = 3000, .max_tree_bytes = 1 << 20});
  Game game(brainking());
  // The links must outlast pruning, and the step to a subtree.
  for (int ply = 0; ply < 4; ++ply) {
    run(search, game);
    const Tree& tree = search.tree();
    std::map<const Node*, Position> positions;
    for_each_node(tree, tree.root(), game,
                  [&](const Node& node) { positions.emplace(&node, game.position()); });
    int transposed = 0;
    for (const auto& [node, position] : positions) {
      ASSERT_EQ(positions.at(&tree.source(*node)), position);
      ASSERT_EQ(node->in_flight, 0);
      transposed += node->original == kNoNode ? 0 : 1;
    }
    EXPECT_GT(transposed, 10);
    game.play(ranked_edges(tree, tree.root())[0].move);
  }
}

TEST(Puct, TranspositionsSpareTheNetwork) {
  const auto repeated_questions = [](bool transpositions) {
    std::map<std::string, int> asked;
    FakeEvaluator narrow = narrow_evaluator();
    PuctSearch search(narrow, {.visits = 3000, .transpositions = transpositions});
    Game game(brainking());
    run(search, game);
    int repeats = 0;
    for_each_node(search.tree(), search.tree().root(), game, [&](const Node& node) {
      if (node.edge_count > 0 && asked[to_string(game.position())]++ > 0) ++repeats;
    });
    return repeats;
  };

  EXPECT_LT(3 * repeated_questions(true), repeated_questions(false));
}

TEST(Puct, AProofFoundThroughATranspositionReachesTheOriginalsParent) {
  int proofs = 0;
  for (const std::vector<std::string>& row : read_table("long-wins.tsv")) {
    FakeEvaluator evaluator = narrow_evaluator();
    PuctSearch search(evaluator, {.visits = 4000});
    Game game = game_from(brainking(), row[0]);
    run(search, game);
    const Tree& tree = search.tree();
    for_each_node(tree, tree.root(), game, [&](const Node& node) {
      const auto edges = tree.opened_edges(node);
      const auto proof = [&](const Edge& edge) { return tree.child(edge).proof; };
      const auto wins = [&](const Edge& edge) { return preference(proof(edge), node.mover) > 0; };
      const auto proven = [&](const Edge& edge) { return proof(edge).has_value(); };
      if (edges.empty()) return;
      ASSERT_EQ(node.proof.has_value(),
                std::ranges::any_of(edges, wins) ||
                    (edges.size() == node.edge_count && std::ranges::all_of(edges, proven)));
      proofs += node.proof ? 1 : 0;
    });
  }
  EXPECT_GT(proofs, 100);
}

TEST(Puct, ARepetitionIsJudgedByEachNodesOwnMoves) {
  int repetitions = 0;
  for (const std::string rule : {"draw", "repeater-loses"}) {
    const Variant strict = variant("brainking", {"repetition_count=2", "repetition=" + rule});
    // It likes to step between neighbouring squares, and so goes back and forth.
    FakeEvaluator evaluator(count_material, [](Move move) {
      return static_cast<float>(mix(move.from() + move.to(), move.from() ^ move.to()) % 64);
    });
    PuctSearch search(evaluator, {.visits = 5000});
    Game game(strict);
    run(search, game);
    for_each_node(search.tree(), search.tree().root(), game, [&](const Node& node) {
      if (node.visits == 0) return;
      ASSERT_EQ(node.proof && node.proof->plies == 0, game.over());
      if (!game.over()) return;
      ASSERT_EQ(node.proof->result, game.outcome()->result);
      repetitions += game.outcome()->reason == Reason::kRepetition ? 1 : 0;
    });
  }
  EXPECT_GT(repetitions, 20);
}

TEST(Puct, PrunesAFullTreeAndGoesOn) {
  FakeEvaluator evaluator(count_material);
  PuctSearch roomy(evaluator, {.visits = 20'000});
  PuctSearch cramped(evaluator, {.visits = 20'000, .max_tree_bytes = 1 << 20});
  run(roomy, Game(brainking()));
  run(cramped, Game(brainking()));

  const Tree& tree = cramped.tree();
  ASSERT_GT(roomy.tree().bytes(), 10 << 20);
  EXPECT_LT(tree.bytes(), (1 << 20) + (1 << 15));
  std::uint32_t visits = 1;
  for (const Edge& edge : tree.opened_edges(tree.root())) visits += tree.child(edge).visits;
  EXPECT_EQ(visits, 20'000);
  EXPECT_NEAR(tree.root().chances.white, roomy.tree().root().chances.white, 0.01);
}

}  // namespace
}  // namespace tablut
