#include "tools/analysis/analysis.h"

#include <gmock/gmock.h>

#include "core/notation.h"
#include "tests/support/fake_evaluators.h"
#include "tests/support/games.h"
#include "tests/support/refusal.h"
#include "tools/analysis/analyzer.h"
#include "tools/analysis/position_list.h"

namespace tablut {
namespace {

Analysis analysis_of(const Game& game, std::uint32_t visits) {
  Analyzer analyzer(std::make_shared<FakeEvaluator>(count_material), {.memory_mib = 16});
  return analyzer.analyze(game, {.visits = visits});
}

TEST(Analysis, LinesAreLegalAndProvenOnesEndInTheWin) {
  for_random_positions(60, [](Game& game) {
    const Analysis analysis = analysis_of(game, 1 + 10 * game.plies());
    ASSERT_FALSE(analysis.moves.empty());
    for (const MoveAnalysis& entry : analysis.moves) {
      ASSERT_EQ(entry.line.front(), entry.move);
      EXPECT_NEAR(entry.chances.white + entry.chances.draw + entry.chances.black, 1, 1e-4);
      Game played = game;
      for (const Move next : entry.line) played.play_checked(next);
      if (!entry.proof || entry.proof->result == Result::kDraw) continue;
      ASSERT_TRUE(played.over()) << game.position() << " " << entry.move;
      EXPECT_EQ(played.outcome()->result, entry.proof->result);
      EXPECT_LE(entry.line.size(), entry.proof->plies);
    }
  });
}

TEST(Analysis, MovesThatLoseAtOnceComeLast) {
  const Game game = game_from(brainking(), Side::kBlack, R"(
      7  . . . . . . b . .
      4  . . b . . . . . .
      3  . . K b . . . . .
      2  . . b . . . . . .
      1  b . . . . . . . .)");

  const Analysis analysis = analysis_of(game, 50);

  EXPECT_EQ(analysis.moves.back().proof, (Proof{Result::kWhite, 2}));
  EXPECT_THAT(analysis.moves.front().move.to(), testing::AnyOf(square_at(0, 2), square_at(1, 2)));
}

TEST(Analysis, AFinishedGameHasItsResultAndNoMoves) {
  const Analysis analysis = analysis_of(game_from(brainking(), "/9/9/K8/9/t8/9/9/9/9/ b"), 50);

  EXPECT_EQ(analysis.chances.white, 1);
  EXPECT_EQ(analysis.proof, (Proof{Result::kWhite, 0}));
  EXPECT_TRUE(analysis.moves.empty());
}

TEST(Analysis, TheEscapeLinesAreTheMovesThatEscape) {
  for_random_positions(200, [](Game& game) {
    if (game.mover() != Side::kWhite) return;
    std::vector<Move> escapes;
    for (const Move legal : game.legal_moves()) {
      if (game.play(legal).win == Reason::kEscape) escapes.push_back(legal);
      game.undo();
    }
    EXPECT_EQ(escape_lines(game), escapes) << game.position();
  });
}

std::vector<std::string> positions_in(const std::string& text) {
  std::vector<std::string> positions;
  for (const RecordedGame& record : parse_position_list(text, {}))
    positions.push_back(to_string(replay(record, brainking()).position()));
  return positions;
}

TEST(PositionList, ReadsLinesAndTablesAsPeopleSaveThem) {
  const std::string board = "/8t/9/9/2K6/9/9/9/9/9/";
  for (const char* form :
       {"{0} b\n{0}\n", "Puzzles of 1/2/2026\r\n\r\n{0} B # hard\r\n,,\r\n{0} w",
        "id,board,side\n1,\"{0}\",b\n2,{0},white", "{0} b\t5\tw\n{0}\t3", "b,{0}\nw,{0}",
        "b {0}\nw {0}", "{0} b 0 1\n{0} w 3 9", "colour;board;score\nBlack;{0};0,5\nWhite;{0};1,0",
        "board,winner,turn,who\n{0},white,7,b\n{0},black,8,w", "```\n{0} b\n{0}\n```",
        "{0} Black to move\n{0},White to play",
        "turn,note,board\nblack,\"two\nlines, \"\"w\"\"\",{0}\nw,,{0}"}) {
    EXPECT_THAT(positions_in(fmt::format(fmt::runtime(form), board)),
                testing::ElementsAre(board + " b", board + " w"))
        << form;
  }
  EXPECT_THAT(positions_in("e4-b4\ne4-c4 d1-d3"), testing::SizeIs(2));
  EXPECT_THAT([&] { positions_in(board + "\n\ne3-b3"); }, refuses("line 3: 'e3-b3' is not a pos"));
  for (const char* side : {" blak", ",blak", ",v", "\tRed to move"})
    EXPECT_THAT([&] { positions_in(board + side); }, refuses("line 1: the side is")) << side;
  EXPECT_THAT([&] { positions_in(board + ",w,\"open\n" + board); }, refuses("never closed"));
  EXPECT_THAT([&] { positions_in("Puzzles"); }, refuses("no line has a position"));
  EXPECT_THAT([&] { positions_in("w," + board + ",black"); }, refuses("two columns give a side"));
  EXPECT_THAT([&] { positions_in("e4-b4\ne3-b3"); }, refuses("line 2: it names no rules"));
}

TEST(PositionList, HasEachPositionUnderItsOwnRules) {
  for (const char* form : {"position\trules\n{0}\tlinnaeus\n{0}\t", "{0},linnaeus\n{0}",
                           "Rules: brainking\nboard,Variant\n{0},linnaeus\n{0},Tablut"}) {
    const auto records =
        parse_position_list(fmt::format(fmt::runtime(form), "/8t/9/9/2K6/9/9/9/9/9/"), {});
    EXPECT_EQ(records.at(0).rules, load_rules("linnaeus")) << form;
    EXPECT_EQ(records.at(0).start.value().mover, Side::kBlack);
    EXPECT_EQ(records.at(1).rules, Rules());
  }
}

}  // namespace
}  // namespace tablut
