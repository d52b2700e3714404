#include <gmock/gmock.h>

#include <csignal>
#include <filesystem>

#include "tests/support/await.h"
#include "tests/support/games.h"
#include "tests/tools/cli/program_runner.h"

namespace tablut {
namespace {

using testing::HasSubstr;

/// White wins, but not in a few plies.
constexpr const char* kDeepWin = "e4-d4 f1-f2 d5-d8 f9-f8 e5-d5 h5-h7 d5-d7 b5-b7 d7-c7 d9-c9";

class BookCommand : public testing::Test {
 protected:
  Scratch scratch_;
  std::string book_ = scratch_ / "my.book";
};

TEST_F(BookCommand, GrowsAndIsReadUnderItsOwnRules) {
  const auto grown = json_from({"tablut", "book", "grow", book_, "--rules", "market", "--visits",
                                "1000", "--minutes", "0.03"});
  const auto kept = json_from({"tablut", "analyze", "--book", book_});
  const auto shown = json_from({"tablut", "book", "show", book_});
  const std::string pgn = scratch_.write(
      "black.pgn", Program({"tablut", "book", "repertoire", book_, "--side", "black"}).wait().out);

  EXPECT_GT(grown["positions"], 1);
  EXPECT_EQ(kept["rules"], "market");
  EXPECT_EQ(kept["stopped"], "book");
  auto moves = kept["moves"];
  for (auto& move : moves) move.erase("reasons");
  EXPECT_EQ(moves, shown["moves"]);
  EXPECT_EQ(json_from({"tablut", "show", pgn})["result"], nullptr);
  expect_refusal({"tablut", "analyze", "--book", book_, "--rules", "ashton"}, "a book for market");
  expect_refusal({"tablut", "book", "grow", book_, "--rules", "ashton"}, "a book for market");
}

TEST(ShippedBooks, AnswerForTheShippedNetworksAlone) {
  for (const char* rules : {"saami", "ashton"}) {
    EXPECT_EQ(json_from({"tablut", "analyze", "--rules", rules})["stopped"], "book");
    EXPECT_EQ(json_from({"tablut", "analyze", "--rules", rules, "--model", "general"})["stopped"],
              "visits");
  }
}

TEST(ShippedBooks, HoldTheTopOfAProofThatWhiteWinsBrainking) {
  const auto solved = json_from({"tablut", "solve"});
  const auto replies = json_from({"tablut", "book", "show", "--moves", "e4-d4"});
  const auto checked = json_from({"tablut", "book", "check", "--moves", "e4-d4 e2-h2"});

  EXPECT_EQ(solved["winner"], "white");
  EXPECT_EQ(solved["move"], "e4-d4");
  EXPECT_EQ(solved["book"], true);
  EXPECT_EQ(replies["legal_moves"], 79);
  EXPECT_EQ(replies["refuted"], 79);
  EXPECT_EQ(checked["valid"], true);
}

TEST(ShippedBooks, PassTheirCheckWhereASearchGoesAstray) {
  // In the first it is the search for all of Black's replies, and in the second the guide.
  for (const char* moves : {"e4-d4 e8-c8 e5-e4 h5-h3 d4-d2 b5-b2 f5-f2 i4-f4 d5-f5 i6-f6",
                            "e4-d4 a4-b4 d5-d8 e2-c2 f5-f8 f1-f5 d4-f4 f5-g5"}) {
    EXPECT_EQ(json_from({"tablut", "book", "check", "--threads", "1", "--moves", moves})["valid"],
              true)
        << moves;
  }
}

TEST_F(BookCommand, AnalyzeAddsToIt) {
  const auto analyze = [&](const std::string& book) {
    return json_from(
        {"tablut", "analyze", "--book", book, "--moves", "e3-b3 a6-a8", "--visits", "500"});
  };
  const auto first = analyze(book_);
  const auto second = analyze(book_);

  EXPECT_EQ(first["stopped"], "visits");
  EXPECT_EQ(second["stopped"], "book");
  EXPECT_EQ(second["moves"][0]["move"], first["moves"][0]["move"]);
  EXPECT_NEAR(second["moves"][0]["white"], first["moves"][0]["white"], 0.001);
  EXPECT_EQ(analyze("none")["stopped"], "visits");
}

TEST_F(BookCommand, OpensWholeAfterAKill) {
  const auto positions = [&] {
    const Exit exit = Program({"tablut", "book", "show", book_, "--json"}).wait();
    return exit.status == 0 ? nlohmann::json::parse(exit.out)["positions"].get<int>() : 0;
  };
  Program program({"tablut", "book", "grow", book_, "--visits", "20"});
  int seen = 0;
  await([&] { return (seen = positions()) > 20; });
  program.signal(SIGKILL);
  program.wait();

  EXPECT_GE(positions(), seen);
  EXPECT_GT(json_from({"tablut", "book", "grow", book_, "--visits", "20", "--minutes",
                       "0.02"})["positions"],
            seen);
}

TEST_F(BookCommand, ProvesInPiecesAndChecksWhatItProved) {
  const auto proved =
      json_from({"tablut", "book", "prove", book_, "--moves", kDeepWin, "--evaluations", "300"});
  const auto checked = json_from({"tablut", "book", "check", book_, "--moves", kDeepWin});
  const auto solved = json_from({"tablut", "solve", "--book", book_, "--moves", kDeepWin});

  EXPECT_EQ(proved["complete"], true);
  EXPECT_EQ(checked["valid"], true);
  EXPECT_EQ(checked["winner"], "white");
  EXPECT_GT(checked["rebuilt"], 1);
  EXPECT_EQ(solved["book"], true);
  EXPECT_LE(solved["plies"], proved["verdict"]["proven"]["plies"]);
  EXPECT_EQ(Program({"tablut", "book", "check", book_}).wait().status, 1);
}

TEST_F(BookCommand, AWorkerEndsWithItsKeeper) {
  Program keeper({"tablut", "book", "grow", book_, "--share", "--visits", "100", "--minutes",
                  "0.03", "--threads", "1"});
  await([&] { return std::filesystem::exists(book_ + ".jobs/finished"); });

  EXPECT_EQ(Program({"tablut", "book", "work", book_, "--threads", "1"}).wait().status, 0);
  EXPECT_EQ(keeper.wait().status, 0);
  expect_refusal({"tablut", "book", "work", scratch_ / "other"}, "--share");
}

TEST_F(BookCommand, WritesSlurmsScripts) {
  const auto scripts =
      json_from({"tablut", "book", "prove", book_, "--moves", "e4-d4", "--slurm", "--workers", "3",
                 "--set", "slurm.partition=big", "--dry-run"})["scripts"];

  EXPECT_THAT(scripts["keeper"].get<std::string>(), HasSubstr("--moves e4-d4"));
  EXPECT_THAT(scripts["workers"].get<std::string>(),
              testing::AllOf(HasSubstr("--array=1-3"), HasSubstr("\"big\"")));
  EXPECT_FALSE(std::filesystem::exists(book_));
}

TEST(SolveCommand, ProvesADeepWinByZones) {
  const Scratch scratch;
  const std::string path = scratch / "win.proof";
  json_from({"tablut", "solve", "--moves", kDeepWin, "--nodes", "2000000", "--threads", "1",
             "--proof", path});

  EXPECT_THAT(read_bytes(path), HasSubstr("\nzones\n"));
  EXPECT_EQ(json_from({"tablut", "solve", "--check", path})["winner"], "white");
}

TEST(SolveCommand, EstimatesTheTimeThatAProofTakes) {
  const auto easy = json_from({"tablut", "solve", "--estimate", "--moves", kDeepWin});
  const auto lost = json_from(
      {"tablut", "solve", "--estimate", "--movetime", "300", "--set", "rules.no_moves=draw"});

  EXPECT_GT(easy["estimated_seconds"], 0);
  EXPECT_EQ(lost["estimated_seconds"], nullptr);
}

TEST(GuideCommand, ResumesItsOwnFileAndReplacesNoOther) {
  const Scratch scratch;
  const std::string path = scratch / "saami.guide";
  const auto train = [](const std::string& out, const char* positions) {
    return std::vector<std::string>{"tablut", "guide", "--rules",     "saami",
                                    "--out",  out,     "--positions", positions};
  };
  const auto first = json_from(train(path, "300"));
  const std::string trained = read_bytes(path);
  const auto second = json_from(train(path, "600"));
  const std::string other = scratch.write("net.h5", read_bytes(data_file("brainking-v1.h5")));

  EXPECT_GE(first["positions"], 300);
  EXPECT_GE(second["positions"], 600);
  EXPECT_LT(second["positions"], 900);
  EXPECT_NE(read_bytes(path), trained);
  EXPECT_EQ(json_from({"tablut", "solve", "--rules", "saami", "--guide", path, "--nodes",
                       "100000"})["winner"],
            nullptr);
  expect_refusal(train(other, "300"), "not a guide");
}

}  // namespace
}  // namespace tablut
