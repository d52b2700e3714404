#include <gmock/gmock.h>

#include <csignal>

#include "tests/support/games.h"
#include "tests/tools/cli/program_runner.h"

namespace tablut {
namespace {

using testing::HasSubstr;

/// Black wins in five plies, by e2-d2 alone.
constexpr const char* kNet = "/9/4t4/2t1tt3/1t1K1t1t1/2tT2t2/2t1tt3/3t5/9/4t4/ b";

std::vector<std::string> solve_with(const std::vector<std::string>& options) {
  std::vector<std::string> words{"tablut", "solve", "--model", data_file("run-v1")};
  words.insert(words.end(), options.begin(), options.end());
  return words;
}

TEST(SolveCommand, WritesAProofThatItThenAccepts) {
  const Scratch scratch;
  const std::string path = scratch / "win.proof";
  const auto solution = json_from(solve_with({"--position", kNet, "--proof", path}));
  const auto checked = json_from({"tablut", "solve", "--check", path});

  EXPECT_EQ(solution["rules"], "brainking");
  EXPECT_EQ(solution["model"], data_file("run-v1").string());
  EXPECT_EQ(solution["winner"], "black");
  EXPECT_EQ(solution["plies"], 5);
  EXPECT_EQ(solution["move"], "e2-d2");
  EXPECT_EQ(solution["pv"].size(), 5);
  EXPECT_EQ(solution["quickest"], true);
  EXPECT_EQ(checked["valid"], true);
  EXPECT_EQ(checked["position"], kNet);
  EXPECT_EQ(checked["plies"], 5);
}

TEST(SolveCommand, ClaimsNoWinThatWouldBeDrawnForWantOfCaptures) {
  const Scratch scratch;
  const std::string path = scratch / "win.proof";
  const auto solution = json_from({"tablut", "solve", "--rules", "corner with max_quiet_plies=11",
                                   "--position", "/9/t2t5/1tt6/6Kt1/9/t8/2t6/4t4/4t4/ b", "--nodes",
                                   "1000000", "--threads", "1", "--proof", path});

  EXPECT_TRUE(solution["winner"].is_null() ||
              json_from({"tablut", "solve", "--check", path})["valid"]);
}

TEST(SolveCommand, ProvesAWinForTheSideThatIsNotToMove) {
  const Exit exit = Program(solve_with({"--position", kNet, "--moves", "e2-d2"})).wait();

  EXPECT_THAT(exit.out, HasSubstr("White to move\n\nBlack wins in 4 plies, and no win is quicker"));
}

TEST(SolveCommand, TellsNoWinFromNotProved) {
  const Scratch scratch;
  const auto none = json_from(solve_with({"--max-plies", "4", "--proof", scratch / "none"}));
  const auto cut_short = json_from(solve_with({"--max-plies", "40", "--nodes", "5000"}));

  EXPECT_EQ(none["winner"], nullptr);
  EXPECT_EQ(none["stopped"], nullptr);
  EXPECT_EQ(none["min_plies"], 5);
  EXPECT_FALSE(std::filesystem::exists(scratch / "none"));
  EXPECT_EQ(cut_short["winner"], nullptr);
  EXPECT_EQ(cut_short["stopped"], "nodes");
  EXPECT_THAT(Program(solve_with({"--nodes", "1", "--book", "none"})).wait().out,
              HasSubstr("Not proved"));
}

TEST(SolveCommand, GoesOnFromItsFile) {
  const Scratch scratch;
  const std::string path = scratch / "search.h5";
  json_from(solve_with({"--position", kNet, "--resume", path, "--threads", "2"}));
  const auto again = json_from(solve_with({"--position", kNet, "--resume", path, "--nodes", "1"}));
  const Exit elsewhere = Program(solve_with({"--resume", path})).wait();

  EXPECT_EQ(again["move"], "e2-d2");
  EXPECT_EQ(again["quickest"], true);
  EXPECT_EQ(elsewhere.status, 2);
  EXPECT_THAT(elsewhere.err, HasSubstr("another position"));
}

TEST(SolveCommand, CtrlCGivesWhatIsKnown) {
  Program program(solve_with({"--max-plies", "40", "--json"}));
  program.await_start();
  program.signal(SIGINT);
  const Exit exit = program.wait();

  EXPECT_EQ(exit.status, 0);
  EXPECT_EQ(nlohmann::json::parse(exit.out)["stopped"], "interrupt");
}

TEST(SolveCommand, GivesAProvedWinThoughThereIsNoRoomToSaveTheSearch) {
  const Scratch scratch;
  const Exit exit = Program(solve_with({"--position", kNet, "--resume", scratch / "search.h5"}), "",
                            {"prlimit", "--fsize=2000"})
                        .wait();

  EXPECT_EQ(exit.status, 1);
  EXPECT_THAT(exit.out, HasSubstr("Black wins in 5 plies"));
  EXPECT_THAT(exit.err, HasSubstr("File too large"));
  EXPECT_TRUE(std::filesystem::is_empty(scratch / "."));
}

TEST(SolveCommand, NeverOverwritesAFile) {
  const Scratch scratch;
  const std::string path = scratch.write("notes.txt", "mine");
  const Exit exit = Program(solve_with({"--position", kNet, "--proof", path})).wait();

  EXPECT_EQ(exit.status, 2);
  EXPECT_EQ(read_bytes(path), "mine");
}

TEST(SolveCommand, AFalseProofIsAFailureAndAnUnreadableOneBadInput) {
  const Scratch scratch;
  const std::string path =
      scratch.write("false.proof", "tablut-proof 1\nrules\nstart " + std::string(kNet) +
                                       "\nhistory\nwinner black\nplies 3\n1 e2-d2:0\n");
  const Exit wrong = Program({"tablut", "solve", "--check", path, "--json"}).wait();

  EXPECT_EQ(wrong.status, 1);
  EXPECT_EQ(nlohmann::json::parse(wrong.out)["valid"], false);
  EXPECT_THAT(wrong.err, HasSubstr("the proof fails: after e2-d2"));
  EXPECT_EQ(Program({"tablut", "solve", "--check", data_file("tactics.tsv")}).wait().status, 2);
  EXPECT_EQ(Program({"tablut", "solve", "--check", path, "--rules", "ashton"}).wait().status, 2);
}

}  // namespace
}  // namespace tablut
