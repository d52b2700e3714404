#include <gmock/gmock.h>

#include "core/base/builtin.h"
#include "core/base/text.h"
#include "core/version.h"
#include "tests/support/games.h"
#include "tests/tools/cli/program_runner.h"

namespace tablut {
namespace {

using testing::HasSubstr;

TEST(Commands, Show) {
  const auto start =
      json_from({"tablut", "show", "--rules", "corner", "--set", "rules.first=white"});
  EXPECT_EQ(start["position"], "/3ttt3/4t4/4T4/t3T3t/ttTTKTTtt/t3T3t/4T4/4t4/3ttt3/ w");
  EXPECT_EQ(start["legal_moves"].size(), 56);
  EXPECT_TRUE(start["result"].is_null());

  const Scratch scratch;
  const auto end = json_from({"tablut", "show", "--position", "/8t/9/9/2K6/9/9/9/9/9/",
                              scratch.write("game.txt", "1. Kc4-a4--")});
  EXPECT_EQ(end["result"], "white");
  EXPECT_EQ(end["reason"], "escape");
  EXPECT_THAT(Program({"tablut", "show"}).wait().out, HasSubstr("5 b b w w K w w b b\n"));
}

TEST(Commands, Perft) {
  EXPECT_EQ(json_from({"tablut", "perft", "--depth", "3", "--rules", "ashton"})["nodes"], 248456);
}

TEST(Commands, Match) {
  const auto match = json_from(
      {"tablut", "match", "mcts:model=" + old_run() + ",visits=8", "random", "--games", "20"});

  EXPECT_GT(match["score"], 0.6);
  EXPECT_LT(match["elo_interval"][0], match["elo"]);
  EXPECT_EQ(match["as_white"]["wins"], 10);
}

TEST(Commands, MatchStopsWhenTheSprtDecidesAndSavesItsGames) {
  const Scratch scratch;
  const auto match = json_from({"tablut", "match", "alphabeta:nodes=500", "random", "--sprt",
                                "-20,100", "--save", scratch / "games.txt"});

  EXPECT_EQ(match["sprt"]["verdict"], "higher");
  EXPECT_LT(match["games"], 100);
  const std::string games = read_bytes(scratch / "games.txt");
  ASSERT_EQ(lines_of(games).size() - 1, match["games"]);
  EXPECT_EQ(json_from({"tablut", "show", "--moves", std::string(lines_of(games)[1])})["result"],
            "white");
}

TEST(Commands, RepeatedGamesDecideNoSprt) {
  const auto match = json_from({"tablut", "match", "alphabeta:nodes=20", "alphabeta:nodes=20",
                                "--moves", "e3-b3", "--max-plies", "10", "--sprt", "0,50"});

  EXPECT_EQ(match["sprt"]["verdict"], "undecided");
  EXPECT_LE(match["distinct_games"], 16);
}

TEST(Commands, OpeningsMakesABookThatMatchReads) {
  const Scratch scratch;
  const Exit book = Program({"tablut", "openings", "--model", old_run(), "--rules", "ashton",
                             "--count", "3", "--visits", "8", "--margin", "0.3"})
                        .wait();

  ASSERT_EQ(lines_of(book.out).size(), 4) << book.err;
  EXPECT_EQ(json_from({"tablut", "match", "random", "random", "--rules", "ashton", "--games", "6",
                       "--openings", scratch.write("book.txt", book.out)})["games"],
            6);
}

TEST(Commands, BenchMeasuresEveryStageOfBothFamilies) {
  const auto bench = json_from({"tablut", "bench", "--config", "smoke", "--seconds", "0.01",
                                "--threads", "1", "--device", "cpu"});

  ASSERT_EQ(bench["results"].size(), 19);
  EXPECT_GT(bench["results"][3]["baseline"], 0);
  EXPECT_EQ(bench["results"][3]["family"], "table");
  EXPECT_EQ(bench["results"][10]["stage"], "self-play against LibTorch, threads 1");
  EXPECT_EQ(bench["results"][11]["family"], "conv");
  EXPECT_EQ(bench["recommended"]["threads"], 1);
  EXPECT_EQ(bench["checks"], nlohmann::json::array());
}

TEST(Commands, BenchPrintsTheManualsTable) {
  const Exit bench = Program({"tablut", "bench", "--markdown", "--config", "smoke", "--seconds",
                              "0.01", "--games", "2", "--movetime", "1", "--device", "cpu"})
                         .wait();

  ASSERT_EQ(bench.status, 0) << bench.err;
  EXPECT_THAT(bench.out, testing::StartsWith("Measured with tablut "));
  for (const std::string family : {"table", "conv"}) {
    EXPECT_THAT(bench.out,
                testing::ContainsRegex("`" + family +
                                       "` training [^|]*. [0-9,]+ . LibTorch: [0-9,]+ . [0-9]"));
  }
  for (const std::string& preset : builtin_names("rules"))
    EXPECT_THAT(bench.out, testing::ContainsRegex("Score under `" + preset + "` . [0-9]+% "));
}

TEST(Commands, BenchGrowsARunToEachSize) {
  const auto rows = json_from({"tablut", "bench", "--config", "smoke", "--seconds", "0.01",
                               "--shards", "50,5", "--device", "cpu"})["results"];

  ASSERT_EQ(rows.size(), 2);
  EXPECT_EQ(rows[0]["shards"], 5);
  EXPECT_EQ(rows[1]["shards"], 50);
  EXPECT_EQ(rows[1]["positions"], 10 * rows[0]["positions"].get<int>());
  for (const char* cost : {"resume", "open_all", "look", "list_all", "take_in", "draw", "encode",
                           "feed", "feed_by_cpu_time"})
    EXPECT_GT(rows[1][cost], 0) << cost;
}

TEST(Commands, InspectReadsAVersionOneRunAndExportsGamesThatReplay) {
  const Scratch scratch;
  const auto run = json_from({"tablut", "inspect", old_run(), "--export", scratch / "games.txt"});
  EXPECT_EQ(run["games"], 4);
  EXPECT_EQ(run["steps"], 200);
  EXPECT_EQ(json_from({"tablut", "inspect", run["checkpoint"]})["network"]["channels"], 16);

  const std::string games = read_bytes(scratch / "games.txt");
  ASSERT_EQ(lines_of(games).size(), 4);
  EXPECT_GT(json_from({"tablut", "show", "--moves", std::string(lines_of(games)[0])})["plies"], 5);
}

TEST(Commands, EachHasAnExampleInItsHelp) {
  const std::string help = Program({"tablut", "--help"}).wait().out;
  const std::size_t list = help.find("Play and analyse:");
  int commands = 0;
  for (const std::string_view line :
       lines_of(std::string_view(help).substr(list, help.find("Examples") - list))) {
    if (!line.starts_with("  ") || line[2] == ' ') continue;
    const std::string name(split(line).front());
    EXPECT_THAT(Program({"tablut", name, "--help"}).wait().out,
                testing::ContainsRegex("Example.*tablut " + name));
    ++commands;
  }
  EXPECT_GE(commands, 26);
}

TEST(Commands, Version) {
  EXPECT_EQ(Program({"tablut-train", "--version"}).wait().out,
            "tablut-train " + std::string(kVersion) + "\n");
}

TEST(Commands, BadInputGetsOneLineThatNamesTheCause) {
  const Scratch scratch;
  const std::string whole = read_bytes(data_file("run-v1/checkpoints/step-000000200.h5"));
  const std::string cut = scratch.write("cut.h5", whole.substr(0, 9000));
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{"tablut"}, "A command is required"},
      {{"tablut", "shwo"}, "'shwo' was not expected (did you mean 'show'?)"},
      {{"tablut", "run", "--dri=runs"}, "did you mean '--dir'"},
      {{"tablut", "show", "--moves", "e5-e6"}, "e6 is occupied"},
      {{"tablut", "show", "--position", "/9/\n/9/ w"}, "not a board"},
      {{"tablut", "show", "--set", "rules.camp=true"}, "rules.camps"},
      {{"tablut", "show", scratch / "none.txt"}, "none.txt: No such file"},
      {{"tablut", "show", scratch / ""}, "Is a directory"},
      {{"tablut", "perft", "--depth", "-1"}, "--depth"},
      {{"tablut", "analyze", "--model", cut}, "cut.h5: damaged"},
      {{"tablut", "inspect", cut}, "cut.h5: damaged"},
      {{"tablut", "inspect", scratch / ""}, "not a run directory"},
      {{"tablut", "inspect", old_run(), "--export", cut}, "exists already"},
      {{"tablut", "match", "random", "randon"}, "randon"},
      {{"tablut", "run", "--dir", scratch / "run", "--minutes", "-3"}, "minutes"},
      {{"tablut", "run", "--dir", cut}, "cannot hold a run"},
      {{"tablut-selfplay", "--dir", scratch / "run", "--device", "abacus"}, "abacus"},
      {{"tablut-train", "--dir", scratch / "run"}, "not a run directory"}};
  for (const auto& [words, cause] : cases) {
    expect_refusal(words, cause);
  }
}

TEST(Commands, ConvertCarriesAFilesRulesUnlessOthersAreGiven) {
  const Scratch scratch;
  const std::string log = data_file("fuzz/log/white-wins");
  const std::string otg = scratch / "game.otg";

  ASSERT_EQ(Program({"tablut", "convert", log, "--to", "otg", "--out", otg}).wait().status, 0);
  EXPECT_EQ(json_from({"tablut", "show", otg})["rules"], "ashton");
  EXPECT_EQ(Program({"tablut", "convert", otg, "--to", "moves"}).wait().out,
            "Rules: ashton\nWhite: Ann\nBlack: Bo\n1. e3-h3 a4-a3\n2. e4-b4 a3-a2\n3. e5-e3 "
            "a2-a1\n4. e3-a3\nWhite wins\n");

  const Exit other = Program({"tablut", "show", otg, "--rules", "brainking"}).wait();
  EXPECT_THAT(other.err, HasSubstr("a game of ashton, and is read as brainking"));
  const Exit again = Program({"tablut", "convert", log, "--to", "moves", "--out", otg}).wait();
  EXPECT_EQ(again.status, 2);
  EXPECT_THAT(read_bytes(otg), HasSubstr("[attackers:Bo]"));
}

TEST(Commands, AMatchNamesAllThatItTakesToPlayItAgain) {
  const auto match = json_from({"tablut", "match", "mcts:visits=2", "random", "--games", "2",
                                "--rules", "ashton", "--seed", "7", "--max-plies", "4"});

  EXPECT_EQ(match["rules"], "ashton");
  EXPECT_EQ(match["players"], nlohmann::json::array({"mcts:visits=2", "random"}));
  EXPECT_EQ(match["models"], nlohmann::json::array({"ashton", nullptr}));
  EXPECT_EQ(match["seed"], 7);
  EXPECT_EQ(match["version"], std::string(kVersion));
}

TEST(Commands, InspectTakesAPresetsNameForItsNetwork) {
  EXPECT_EQ(json_from({"tablut", "inspect", "Ashton"})["rules"], "ashton");
}

}  // namespace
}  // namespace tablut
