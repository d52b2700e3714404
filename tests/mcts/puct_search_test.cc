#include <gmock/gmock.h>

#include <map>

#include "core/base/text.h"
#include "core/notation.h"
#include "core/tactics.h"
#include "tests/mcts/trees.h"

namespace tablut {
namespace {

TEST(Puct, ItsProofsAreTrue) {
  std::map<int, int> lengths;
  FakeEvaluator evaluator;
  for_random_positions(250, [&](Game& game) {
    PuctSearch search({.visits = 150});
    run(search, evaluator, game);
    const Node& root = search.tree().root();
    if (!root.decided() || root.proof()->plies > 4) return;
    ++lengths[root.proof()->plies];
    const Side winner = root.proof()->result == Result::kWhite ? Side::kWhite : Side::kBlack;
    EXPECT_TRUE(wins_within(game, winner, root.proof()->plies)) << game.position();
  });
  EXPECT_EQ(lengths.size(), 4);
}

TEST(Puct, AShortWinThatItProvesIsTheQuickest) {
  int proven = 0;
  FakeEvaluator evaluator;
  for (const std::vector<std::string>& row : read_table("tactics.tsv")) {
    PuctSearch search({.visits = 5000});
    run(search, evaluator, game_from(brainking(), row[0]));
    const Node& root = search.tree().root();
    if (!root.proof()) continue;
    ASSERT_EQ(root.proof()->result, win_for(root.mover)) << row[0];
    ASSERT_EQ(root.proof()->plies, std::stoi(row[1])) << row[0];
    EXPECT_THAT(split(row[2]), testing::Contains(to_string(search.ranked_moves()[0].move)));
    ++proven;
  }
  EXPECT_GE(proven, 40) << "too few of the 120 were proven for the test to mean much";
}

TEST(Puct, KeepsSightOfAShortWinThoughLaterSearchesAreTiny) {
  int followed = 0;
  FakeEvaluator evaluator;
  for (const std::vector<std::string>& row : read_table("tactics.tsv")) {
    if (std::stoi(row[1]) != kExhaustivePlies) continue;
    ++followed;
    Game game = game_from(brainking(), row[0]);
    const Result result = win_for(game.mover());
    PuctSearch search({.visits = 256});
    for (int plies = kExhaustivePlies; !game.over(); --plies) {
      run(search, evaluator, game);
      ASSERT_EQ(search.tree().root().proof(), Proof(result, plies)) << row[0];
      game.play(search.ranked_moves()[0].move);
      search.set_options({.visits = 2});
    }
  }
  EXPECT_GT(followed, 10);
}

TEST(Puct, BatchesItsLeavesAndStopsAtItsVisits) {
  FakeEvaluator evaluator;
  PuctSearch search({.visits = 1000, .batch = 16});
  Game game(brainking());
  run(search, evaluator, game);

  EXPECT_EQ(evaluator.largest_batch, 16);
  EXPECT_EQ(std::uint32_t{search.tree().root().visits}, 1000);
  for_each_node(search.tree().root(), game, expect_consistent);
}

TEST(Puct, KeepsTheSubtreeOfTheMovePlayed) {
  FakeEvaluator evaluator(count_material);
  PuctSearch search({.visits = 3000});
  Game game(brainking());
  run(search, evaluator, game);
  const auto visits = [&]() -> std::uint32_t { return search.tree().root().visits; };
  const Edge best = search.ranked_moves()[0];
  const std::uint32_t kept = best.visits;
  ASSERT_GT(kept, 50);

  game.play(best.move);
  search.start(game);
  EXPECT_EQ(visits(), kept);
  evaluator.queries = 0;
  run(search, evaluator, game);

  EXPECT_EQ(visits(), 3000);
  EXPECT_LE(evaluator.queries, 3000 - kept);
  search.start(Game(brainking()));
  EXPECT_EQ(visits(), 0) << "another game shares nothing";
}

TEST(Puct, TranspositionsShareTheNodeWithTheSamePosition) {
  FakeEvaluator evaluator = narrow_evaluator();
  PuctSearch search({.visits = 3000, .max_tree_bytes = 1 << 19});
  Game game(brainking());
  // The links must outlast pruning, and the step to a subtree.
  for (int ply = 0; ply < 4; ++ply) {
    run(search, evaluator, game);
    const Node& root = search.tree().root();
    std::map<const Node*, Position> positions;
    for_each_node(root, game, [&](const Node& node) { positions.emplace(&node, game.position()); });
    int borrowed = 0;
    for (const auto& [node, position] : positions) {
      for (const Edge& edge : node->edges()) {
        if (edge.child == nullptr) continue;
        Position next = position;
        apply_move(brainking(), next, edge.move);
        ASSERT_EQ(positions.at(edge.child), next);
        borrowed += edge.child->parent == node ? 0 : 1;
      }
    }
    EXPECT_GT(borrowed, 10);
    game.play(search.ranked_moves()[0].move);
  }
}

TEST(Puct, TranspositionsSpareTheNetwork) {
  const auto repeated_questions = [](bool transpositions) {
    std::map<std::string, int> asked;
    FakeEvaluator narrow = narrow_evaluator();
    PuctSearch search({.visits = 3000, .transpositions = transpositions});
    Game game(brainking());
    run(search, narrow, game);
    int repeats = 0;
    for_each_node(search.tree().root(), game, [&](const Node&) {
      if (asked[to_string(game.position())]++ > 0) ++repeats;
    });
    return repeats;
  };

  EXPECT_LT(3 * repeated_questions(true), repeated_questions(false));
}

TEST(Puct, AProofFoundThroughATranspositionReachesTheOriginalsParent) {
  int proofs = 0;
  for (const std::vector<std::string>& row : read_table("long-wins.tsv")) {
    FakeEvaluator evaluator = narrow_evaluator();
    PuctSearch search({.visits = 4000});
    Game game = game_from(brainking(), row[0]);
    run(search, evaluator, game);
    for_each_node(search.tree().root(), game, [&](const Node& node) {
      expect_consistent(node);
      proofs += node.proven;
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
    PuctSearch search({.visits = 5000});
    Game game(strict);
    run(search, evaluator, game);
    for_each_node(search.tree().root(), game, [&](const Node& node) {
      for (const Edge& edge : node.edges()) {
        if (edge.visits == 0) continue;
        Game next = game;
        next.play_checked(edge.move);
        ASSERT_EQ(edge.proof() && edge.proof()->plies == 0, next.over());
        if (!next.over()) continue;
        ASSERT_EQ(edge.proof()->result, next.outcome()->result);
        repetitions += next.outcome()->reason == Reason::kRepetition ? 1 : 0;
      }
    });
  }
  EXPECT_GT(repetitions, 20);
}

TEST(Puct, PrunesAFullTreeAndGoesOn) {
  FakeEvaluator evaluator(count_material);
  PuctSearch roomy({.visits = 20'000});
  PuctSearch cramped({.visits = 20'000, .max_tree_bytes = 1 << 20});
  run(roomy, evaluator, Game(brainking()));
  run(cramped, evaluator, Game(brainking()));

  const Tree& tree = cramped.tree();
  ASSERT_GT(roomy.tree().bytes(), 3 << 20);
  EXPECT_LT(tree.bytes(), 1 << 20);
  std::uint32_t visits = 1;
  for (const Edge& edge : tree.root().edges()) visits += edge.visits;
  EXPECT_EQ(visits, 20'000);
  EXPECT_NEAR(tree.root().white, roomy.tree().root().white, 0.01);
}

TEST(Puct, AVisitTakesUnder250Bytes) {
  FakeEvaluator evaluator = narrow_evaluator();
  PuctSearch search({.visits = 20'000});
  run(search, evaluator, Game(brainking()));

  EXPECT_LT(search.tree().bytes(), 250 * 20'000);
}

TEST(Puct, TheWinnerHurriesAndTheLoserDelays) {
  const Move marked = move("e3-b3");
  const auto plays_marked_move = [&](float white, float its_plies) {
    FakeEvaluator evaluator([=](const Position&) { return white; });
    evaluator.plies_left = [=](const Position& position) {
      return position.guards.has(marked.to()) && !position.guards.has(marked.from()) ? its_plies
                                                                                     : 30;
    };
    PuctPlayer player(evaluator, {.visits = 200});
    const Move chosen =
        decide(player, game_from(brainking(), to_string(usual_layout()), "c5-c4 i6-i7")).move;
    return chosen == marked;
  };

  EXPECT_TRUE(plays_marked_move(0.99F, 15));
  EXPECT_FALSE(plays_marked_move(0.99F, 45));
  EXPECT_TRUE(plays_marked_move(0.01F, 45));
  EXPECT_FALSE(plays_marked_move(0.01F, 15));
}

TEST(Puct, AMoveThatCameGoodLateBeatsOneWithMoreVisits) {
  std::array<Edge, 3> edges{Edge{{.white = 0.5F, .black = 0.5F, .visits = 800}, 0, move("e3-b3")},
                            Edge{{.white = 0.6F, .black = 0.4F, .visits = 200}, 0, move("e3-c3")},
                            Edge{{.white = 0.9F, .black = 0.1F, .visits = 20}, 0, move("e3-d3")}};
  Node node;
  node.edge_array = edges.data();
  node.opened = edges.size();

  EXPECT_EQ(ranked_edges(node, node, {}).front().move, move("e3-c3"));
  edges[1].white = 0.51F;
  edges[1].black = 0.49F;
  EXPECT_EQ(ranked_edges(node, node, {}).front().move, move("e3-b3"));
}

TEST(Puct, AnObviousMoveNeedsLessTimeThanADoubtfulOne) {
  const auto need = [](float logit) {
    FakeEvaluator evaluator([](const Position&) { return 0.5F; },
                            [=](Move legal) { return legal == move("e3-b3") ? logit : 0; });
    PuctSearch search({.visits = 500});
    run(search, evaluator, Game(brainking()));
    return search.stock().need;
  };

  EXPECT_LT(need(30), 0.5);
  EXPECT_GT(need(0), 1.5);
}

}  // namespace
}  // namespace tablut
