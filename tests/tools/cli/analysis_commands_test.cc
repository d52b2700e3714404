#include <gmock/gmock.h>

#include "core/base/text.h"
#include "tests/support/games.h"
#include "tests/tools/cli/program_runner.h"

namespace tablut {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr const char* kLostGame = "1. e4-b4 a6-a7 2. e3-b3 a7-a8 3. e5-e3 a8-a9 4. e3-i3";
constexpr const char* kOpenKing = "/8t/9/9/2K6/9/9/9/9/9/";

TEST(AnalyzeCommand, GivesChancesLinesAndProofs) {
  const auto quiet =
      json_from({"tablut", "analyze", "--model", old_run(), "--visits", "100", "--book", "none"});
  EXPECT_TRUE(quiet["proven"].is_null());
  EXPECT_EQ(quiet["visits"], 100);
  EXPECT_EQ(quiet["moves"][0]["pv"][0], quiet["moves"][0]["move"]);

  const Exit won = Program({"tablut", "analyze", "--model", old_run(), "--rules", "sea-battle",
                            "--movetime", "50", "--position", "/8t/9/9/2K6/9/9/9/9/9/ b"})
                       .wait();
  EXPECT_THAT(won.out, HasSubstr("White wins in 2 plies"));
  EXPECT_THAT(won.err, HasSubstr("trained for brainking, not for sea-battle"));
}

TEST(AnalyzeCommand, TheStartOfBrainkingReadsAsStrongPlayersFindIt) {
  const auto answer = json_from({"tablut", "analyze", "--book", "none"});

  EXPECT_GT(answer["white"], 0.97);
  EXPECT_LT(answer["white"], 1);
}

TEST(CalibrateCommand, SetsForecastsAgainstResults) {
  const auto answer = json_from({"tablut", "calibrate", "--rules", "saami", "--games", "12",
                                 "--visits", "8", "--play-visits", "16"});

  EXPECT_EQ(answer["model"], "general");
  EXPECT_EQ(answer["play_visits"], 16);
  ASSERT_EQ(answer["bands"].size(), 3);
  for (const auto& band : answer["bands"]) {
    EXPECT_LE(band["games"], 12);
    EXPECT_GE(band["forecast"], band["range"][0]);
    EXPECT_LE(band["forecast"], band["range"][1]);
  }
}

TEST(AnalyzeCommand, NamesTheKingsOpenLines) {
  const std::vector<std::string> words{"tablut",  "analyze", "--model",
                                       old_run(), "--moves", "e4-b4 a6-a7 e3-b3 a7-a8 e5-e3"};

  EXPECT_EQ(json_from(words)["escapes"], nlohmann::json({"e3-i3"}));
  EXPECT_THAT(Program(words).wait().out, HasSubstr("The king has an open line to i3."));
}

TEST(AnalyzeCommand, GivesTheSameAnswerAgainOnSeveralThreads) {
  const std::vector<std::string> words{"tablut",    "analyze", "--model", old_run(),
                                       "--threads", "3",       "--seed",  "7"};

  EXPECT_EQ(json_from(words), json_from(words));
}

TEST(AnalyzeCommand, TheShippedNetworkPutsAWinningMoveFirstInEveryTactic) {
  const auto answer =
      json_from({"tablut", "analyze", "--visits", "800", "--positions", data_file("tactics.tsv")});

  const std::vector<std::vector<std::string>> rows = read_table("tactics.tsv");
  ASSERT_EQ(answer["positions"].size(), rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const nlohmann::json& analysis = answer["positions"][i];
    EXPECT_EQ(analysis["position"], rows[i][0]);
    EXPECT_THAT(split(rows[i][2]),
                testing::Contains(analysis["moves"][0]["move"].get<std::string>()));
  }
}

TEST(ReviewCommand, GivesJsonTextAndAnAnnotatedGame) {
  const Scratch scratch;
  const auto review =
      json_from({"tablut", "review", "--model", old_run(), "--visits", "50", "--out",
                 scratch / "out.otg", scratch.write("game.txt", kLostGame)});

  ASSERT_EQ(review["moves"].size(), 7);
  EXPECT_EQ(review["moves"][5]["move"], "a8-a9");
  EXPECT_NE(review["moves"][5]["best"], "a8-a9");
  EXPECT_GT(review["moves"][5]["loss"], 0);
  EXPECT_THAT(read_bytes(scratch / "out.otg"), HasSubstr("White wins in 2 plies"));
  EXPECT_THAT(
      Program({"tablut", "review", "--model", old_run(), "--visits", "50", scratch / "out.otg"})
          .wait()
          .out,
      testing::ContainsRegex("3\\.\\.\\. a8-a9 +100.0%"));
}

TEST(PlayCommand, PlaysHintsUndoesAndSaves) {
  const Scratch scratch;
  const std::string precious = scratch.write("precious.txt", "mine");
  const Exit exit =
      Program({"tablut", "play", "--model", old_run(), "--level", "casual", "--seed", "1"},
              "undo\ne5-e6\nE3 B3\r\nhint\nundo\ne3-c3\nsave " + precious + "\nresign\nsave " +
                  scratch / "my game.otg" + "\ne4-b4\nquit\n")
          .wait();

  EXPECT_EQ(exit.status, 0) << exit.err;
  for (const char* said : {"no move to take back", "e6 is occupied", "White plays 1. e3-b3",
                           "after 800 visits", "exists already", "the game is over"}) {
    EXPECT_THAT(exit.out, HasSubstr(said));
  }
  EXPECT_THAT(exit.out, Not(HasSubstr("The moves were")));
  EXPECT_EQ(read_bytes(precious), "mine");
  EXPECT_EQ(json_from({"tablut", "show", scratch / "my game.otg"})["plies"], 2);
  EXPECT_THAT(read_bytes(scratch / "my game.otg"),
              testing::AllOf(HasSubstr("1. e3-c3"), HasSubstr("[result:1]")));
}

TEST(PlayCommand, TheEngineBeginsForBlackAndAnUnsavedGameIsPrinted) {
  const Exit exit =
      Program({"tablut", "play", "--model", old_run(), "--side", "Black", "--position", kOpenKing})
          .wait();

  EXPECT_THAT(exit.out, HasSubstr("White wins (escape)"));
  EXPECT_THAT(exit.out, HasSubstr("The moves were: c4-"));
}

TEST(EngineCommand, AnswersEveryLineBeforeItLeaves) {
  const Exit exit = Program({"tablut", "engine", "--protocol", "json", "--model", old_run()},
                            "{\"id\":1,\"visits\":99}\r\n\n" + std::string(3 << 20, 'x') +
                                "\n{\"id\":2,\"visits\":200}")
                        .wait();

  EXPECT_EQ(exit.status, 0) << exit.err;
  EXPECT_THAT(lines_of(exit.out), testing::UnorderedElementsAre(
                                      HasSubstr("longer than the limit"),
                                      testing::StartsWith(R"({"id":1,"final":true,"position")"),
                                      testing::StartsWith(R"({"id":2,"final":true,"position")")));
}

TEST(AnalysisCommands, BadInputGetsOneLineThatNamesTheCause) {
  const Scratch scratch;
  const std::string game = scratch.write("game.txt", kLostGame);
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{"analyze", "--memory", "1"}, "--memory"},
      {{"analyze", "--positions", game, "--moves", "e3-b3"}, "excludes"},
      {{"analyze", "--positions", scratch.write("list", std::string(kOpenKing) + "\n/9/9/9/9/ w")},
       "line 2"},
      {{"review"}, "A game file or --moves"},
      {{"review", game, "--out", game}, "exists already"},
      {{"review", "--moves", "e3-b3 e3-b3"}, "move 2"},
      {{"play", "--level", "9"}, "1 beginner"},
      {{"engine", "--protocol", "gtp"}, "--protocol"}};
  for (auto [words, cause] : cases) {
    words.insert(words.begin(), "tablut");
    words.insert(words.end(), {"--model", old_run()});
    expect_refusal(words, cause);
  }
}

}  // namespace
}  // namespace tablut
