#include <gmock/gmock.h>

#include "core/base/crew.h"
#include "core/tactics.h"
#include "tests/mcts/trees.h"

namespace tablut {
namespace {

constexpr int kWalkers = 4;

void run_together(PuctSearch& search, Evaluator& evaluator, const Game& game) {
  search.start(game);
  Crew(kWalkers).run([&](int member) { walk(search, evaluator, member); });
}

TEST(Walkers, MakeJustTheirVisitsThroughPruningAndFromMoveToMove) {
  FakeEvaluator evaluator = narrow_evaluator();
  PuctSearch search({.visits = 6000, .walkers = kWalkers, .max_tree_bytes = 1 << 20});
  Game game(brainking());
  for (int ply = 0; ply < 3; ++ply) {
    run_together(search, evaluator, game);
    const Node& root = search.tree().root();

    std::uint32_t visits = 1;
    for (const Edge& edge : root.edges()) visits += edge.visits;
    EXPECT_EQ(std::uint32_t{root.visits}, 6000);
    EXPECT_TRUE(ply > 0 || visits == 6000) << visits;
    for_each_node(root, game, expect_consistent);
    game.play(search.ranked_moves()[0].move);
  }
}

TEST(Walkers, ProveOnlyWhatIsTrue) {
  int proofs = 0;
  for (const std::vector<std::string>& row : read_table("long-wins.tsv")) {
    FakeEvaluator evaluator = narrow_evaluator();
    PuctSearch search({.visits = 1500, .walkers = kWalkers});
    Game game = game_from(brainking(), row[0]);
    run_together(search, evaluator, game);

    for_each_node(search.tree().root(), game, [&](const Node& node) {
      expect_consistent(node);
      if (!node.decided() || node.proof()->plies > 3) return;
      ++proofs;
      ASSERT_TRUE(
          wins_within(game, node.white > 0 ? Side::kWhite : Side::kBlack, node.proof()->plies));
    });
  }
  EXPECT_GT(proofs, 10);
}

}  // namespace
}  // namespace tablut
