#include "tools/engine/collection/opening_tree.h"

#include <gmock/gmock.h>

#include "core/notation.h"
#include "core/symmetry.h"
#include "tests/support/fake_model.h"
#include "tests/support/games.h"

namespace tablut {
namespace {

BareGame bare(std::string_view moves, std::optional<Result> result, int random_plies = 0) {
  return {brainking().start(), parse_moves(moves), result, random_plies, ""};
}

OpeningNode tree_of(const std::vector<BareGame>& games, std::string_view moves = "",
                    const TreeShape& shape = {}) {
  Game game(brainking());
  play_move_list(game, moves);
  return opening_tree(game, std::array{&games}, shape);
}

TEST(OpeningTree, MergesMirrorImagesAndScoresOnlyGamesWithAResult) {
  const OpeningNode tree = tree_of({bare("e3-b3", Result::kWhite), bare("g5-g8", Result::kDraw),
                                    bare("e7-h7", std::nullopt), bare("e4-d4", Result::kBlack)});

  ASSERT_EQ(tree.moves.size(), 2);
  EXPECT_EQ(tree.counts.games, 4);
  EXPECT_EQ(tree.moves[0].move, move("c5-c2"));
  EXPECT_EQ(tree.moves[0].twins.size(), 7);
  EXPECT_EQ(tree.moves[0].counts.games, 3);
  EXPECT_EQ(tree.moves[0].counts.white_score(), 0.75);
}

TEST(OpeningTree, CountsPlyCapsApartAndLeavesOutControls) {
  GameSet set;
  RecordedGame record;
  record.rules = Rules();
  record.moves = {{move("e3-b3")}};
  record.result = Result::kWhite;
  set.add(record, "won");
  record.result = Result::kDraw;
  record.reason = StatedReason::kPlyLimit;
  set.add(record, "capped");
  record.is_control = true;
  set.add(record, "at odds");

  const GameCounts counts = tree_of(set.under(Rules())).counts;

  EXPECT_EQ(counts.games, 2);
  EXPECT_EQ(counts.ply_limit, 1);
  EXPECT_THAT(counts.results, testing::ElementsAre(1, 0, 0));
  EXPECT_EQ(counts.white_score(), 1);
}

TEST(OpeningTree, CountsATranspositionAndARepeatedPositionOnce) {
  const std::vector games{bare("e3-b3 d1-d2 e7-h7 f9-f8", Result::kWhite),
                          bare("e7-h7 d1-d2 e3-b3 f9-f8 b3-c3 f8-f9 c3-b3 a4-a3", Result::kBlack)};

  const OpeningNode tree = tree_of(games, "e3-b3 d1-d2 e7-h7");

  ASSERT_EQ(tree.moves.size(), 1);
  EXPECT_EQ(tree.moves[0].move, move("f9-f8"));
  EXPECT_EQ(tree.moves[0].counts.games, 2);
}

TEST(OpeningTree, LeavesOutRandomMovesButNotWhatFollowsThem) {
  const std::vector games{bare("e3-b3 d1-d2", Result::kWhite, 1)};

  EXPECT_EQ(tree_of(games).counts.games, 0);
  EXPECT_EQ(tree_of(games, "e3-b3").counts.games, 1);
}

TEST(OpeningTree, IsTheSameHoweverEachGameIsTurned) {
  Random random(1);
  std::vector<BareGame> games;
  std::vector<BareGame> turned;
  for (int i = 0; i < 300; ++i) {
    Game game(brainking());
    // Few choices, so that lines are shared.
    while (game.plies() < 5) game.play(game.legal_moves()[random() % 3]);
    games.push_back({brainking().start(), game.moves(), static_cast<Result>(random() % 3), 0, ""});
    const Symmetry symmetry(static_cast<int>(random() % Symmetry::kCount));
    turned.push_back(games.back());
    for (Move& one : turned.back().moves) one = symmetry(one);
  }

  const Json tree = opening_tree_json(tree_of(games, "", {.depth = 5}));

  EXPECT_EQ(tree["games"], 300);
  EXPECT_GE(tree["moves"][0]["next"]["games"], tree["moves"][0]["games"]);
  EXPECT_EQ(opening_tree_json(tree_of(turned, "", {.depth = 5})), tree);
}

TEST(OpeningTree, GetsNoVerdictForAMoveThatThisLineForbids) {
  Engine engine({.rules = load_rules("brainking with repetition=forbidden, repetition_count=2"),
                 .model = fake_model(),
                 .analyzer = {.memory_mib = 16}});
  const Game game = game_from(engine.variant(), to_string(usual_layout()), "e3-d3 a4-a3 d3-e3");
  const std::vector<BareGame> games{{game.position(), {move("a3-a4")}, std::nullopt, 0, ""}};
  OpeningNode tree = opening_tree(game, std::array{&games}, {});

  ask_for_verdicts(engine, game, tree, {.visits = 10});
  engine.settle();

  EXPECT_FALSE(tree.moves.at(0).verdict);
}

TEST(OpeningTree, GetsAVerdictThatCountsTheMove) {
  const Game game = game_from(brainking(), "/8t/9/9/2K6/9/9/9/9/9/ w");
  const std::vector<BareGame> games{{game.position(), {move("c4-c5")}, std::nullopt, 0, ""}};
  OpeningNode tree = opening_tree(game, std::array{&games}, {});
  Engine engine({.model = fake_model(), .analyzer = {.memory_mib = 16}});

  ask_for_verdicts(engine, game, tree, {.visits = 300});
  engine.settle();

  EXPECT_EQ(tree.moves[0].verdict->proof, (Proof{Result::kWhite, 3}));
}

}  // namespace
}  // namespace tablut
