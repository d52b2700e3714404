#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/support/games.h"
#include "tests/tools/cli/program_runner.h"

namespace tablut {
namespace {

using testing::HasSubstr;

std::string pgn_game(std::string_view white, std::string_view black, std::string_view moves) {
  return fmt::format("[Variant \"brainking\"]\n[White \"{}\"]\n[Black \"{}\"]\n\n{}\n\n", white,
                     black, moves);
}

/// A folder with three games, and things that are not games.
class Club : public testing::Test {
 protected:
  Club() {
    std::filesystem::create_directories(scratch_ / "club/2026");
    scratch_.write("club/2026/night.pgn",
                   pgn_game("Åsa", "Bo", "1. e4-b4 a6-a7 2. e3-b3 a7-a8 3. e5-e3 a8-a9 4. e3-i3") +
                       pgn_game("Ann", "Bo", "1. e4-e9 *") +
                       pgn_game("BO", "a\u030Asa", "1. e6-h6 d1-d3 0-1"));
    scratch_.write("club/loose.txt", "Rules: brainking\ne3-b3 d1-d3");
    scratch_.write("club/unnamed.txt", "e3-b3 d1-d3");
    scratch_.write("club/notes.txt", "Bring the boards.");
    scratch_.write("club/.hidden", "e7-b7");
  }

  [[nodiscard]] std::vector<std::string> command(std::vector<std::string> words) const {
    words.insert(words.begin(), "tablut");
    words.insert(words.end(), {scratch_ / "club", "--model", old_run(), "--visits", "50"});
    return words;
  }

  Scratch scratch_;
};

TEST_F(Club, IsReviewedByPlayerAndSide) {
  const auto reviews = json_from(command({"review", "--threads", "3"}));

  ASSERT_EQ(reviews["games"].size(), 3);
  EXPECT_EQ(reviews["games"][0]["moves"].size(), 7);
  ASSERT_EQ(reviews["players"].size(), 3);
  const auto bo = *std::ranges::find_if(reviews["players"],
                                        [](const auto& one) { return one["name"] == "Bo"; });
  EXPECT_EQ(bo["as_black"]["moves"], 3);
  EXPECT_EQ(bo["as_white"]["moves"], 1);
  EXPECT_EQ(bo["as_black"]["accuracy"], reviews["games"][0]["summary"]["black"]["accuracy"]);
  EXPECT_NEAR(
      bo["accuracy"].get<double>(),
      (3 * bo["as_black"]["accuracy"].get<double>() + bo["as_white"]["accuracy"].get<double>()) / 4,
      1e-6);
  EXPECT_EQ(bo["worst"][0]["game"], 1);
  EXPECT_EQ(json_from(command({"review", "--threads", "1"})), reviews);
}

TEST_F(Club, HasItsBadGamesNamedAndItsGoodOnesAnnotated) {
  const std::string out = scratch_ / "all.pgn";
  const Exit exit = Program(command({"review", "--out", out})).wait();

  EXPECT_THAT(exit.out, HasSubstr("The worst moves of 'Bo'"));
  EXPECT_THAT(exit.err, HasSubstr("night.pgn: game 2: move 1 (e4-e9) is illegal"));
  EXPECT_THAT(exit.err, HasSubstr("notes.txt"));
  EXPECT_THAT(exit.err, HasSubstr("unnamed.txt: it names no rules"));
  const auto games = json_from({"tablut", "convert", out})["games"];
  ASSERT_EQ(games.size(), 3);
  EXPECT_THAT(games[2]["moves"][0]["comment"].get<std::string>(), HasSubstr("tablut review:"));
  expect_refusal(command({"review", "--out", scratch_ / "all.otg"}), "name a .pgn file");
  expect_refusal(command({"review", "--game", "1"}), "for one game");
}

TEST_F(Club, HasAnOpeningTree) {
  const auto tree = json_from(command({"explore"}));

  EXPECT_EQ(tree["games"], 3);
  const auto& first = tree["moves"][0];
  EXPECT_EQ(first["games"], 2);
  EXPECT_EQ(first["white_score"], 0.5);
  EXPECT_GT(first["verdict"]["white"], 0);
  EXPECT_EQ(first["next"]["moves"].size(), 2);
  expect_refusal({"tablut", "explore", old_run(), "--rules", "saami"}, "none of the games");
}

TEST_F(Club, IsExploredUnderChangedRules) {
  const auto tree = json_from({"tablut", "explore", scratch_ / "club/2026", "--visits", "2",
                               "--set", "rules.king_armed=yes"});

  EXPECT_EQ(tree["rules"], "brainking with king_armed=yes");
  EXPECT_EQ(tree["games"], 2);
}

TEST(Answers, NameTheirRulesAndTheirNetwork) {
  const Scratch scratch;
  const std::string game =
      scratch.write("game.txt", "Rules: saami\n/9/9/3t5/2tK1t3/3t5/9/1T7/9/4t4/ b\nf4-f3\n");
  for (const std::vector<std::string>& words :
       std::vector<std::vector<std::string>>{{"tablut", "analyze", game, "--visits", "2"},
                                             {"tablut", "review", game, "--visits", "2"},
                                             {"tablut", "review", game, game, "--visits", "2"},
                                             {"tablut", "explore", game, "--visits", "2"}}) {
    const auto answer = json_from(words);
    EXPECT_EQ(answer["rules"], "saami") << words[1];
    EXPECT_EQ(answer["model"], "general") << words[1];
    EXPECT_THAT(Program(words).wait().out, HasSubstr("Rules: saami\nNetwork: general\n"));
  }
  EXPECT_EQ(json_from({"tablut", "puzzles", game})["model"], "general");
  EXPECT_THAT(Program({"tablut", "engine", "--protocol", "json", "--rules", "saami"},
                      R"({"id":1,"visits":2})")
                  .wait()
                  .out,
              HasSubstr(R"("rules":"saami","model":"general")"));
}

TEST(PuzzlesCommand, WritesATableThatIsAnalysedUnderEachPuzzlesRules) {
  const Scratch scratch;
  const std::string games = scratch.write("games.txt",
                                          "Rules: saami\n/5t3/9/2tK5/9/9/9/1T7/9/9/ b\nf1-e1\n"
                                          "Rules: market\n/4t4/9/2tK5/9/9/9/1T7/9/9/ b\ne1-e2\n"
                                          "Rules: saami\n/4t4/9/2tK5/9/9/9/1T7/9/9/ b\ne1-e2\n");
  const std::string table = scratch.write(
      "puzzles.tsv", Program({"tablut", "puzzles", games, "--min-plies", "1"}).wait().out);

  const auto answer = json_from({"tablut", "analyze", "--positions", table, "--visits", "20"});

  ASSERT_EQ(answer["positions"].size(), 2);
  EXPECT_TRUE(answer["rules"].is_null());
  EXPECT_EQ(answer["positions"][1]["rules"], "market");
  for (const auto& one : answer["positions"]) EXPECT_EQ(one["proven"]["winner"], "black");
}

TEST(ExploreCommand, ReadsARunAndAStudy) {
  const auto run = json_from({"tablut", "explore", old_run(), "--visits", "2"});
  EXPECT_EQ(run["games"], json_from({"tablut", "inspect", old_run()})["starts"]["usual"]["games"]);

  const Scratch scratch;
  std::filesystem::copy(data_file("study-v1"), scratch / "study",
                        std::filesystem::copy_options::recursive);
  const auto report =
      json_from({"tablut", "balance", scratch / "study/study.toml", "--out", scratch / "study"});
  int games = 0;
  int controls = 0;
  for (const auto& cell : report["cells"])
    (cell["purpose"] == "strength" ? games : controls) += cell["games"].get<int>();
  const auto tree = json_from({"tablut", "explore", scratch / "study", "--visits", "2"});
  EXPECT_EQ(tree["games"], games);
  EXPECT_EQ(tree["controls"], controls);
  EXPECT_GT(controls, 0);
}

TEST(PuzzlesCommand, GivesAWinOnceAndSaysIfItWasMissed) {
  const Scratch scratch;
  const std::string position = "/9/4t4/3tt1t2/3t1K1t1/t4tt1t/2t1t4/5t3/9/9/ b";
  const std::string file = scratch.write(
      "games.pgn",
      fmt::format("[FEN \"{0}\"]\n1... a5-a6 *\n\n[FEN \"{0}\"]\n1... e2-f2 *\n", position));

  const auto puzzles = json_from({"tablut", "puzzles", file})["puzzles"];

  ASSERT_EQ(puzzles.size(), 1);
  EXPECT_EQ(puzzles[0]["position"], position);
  EXPECT_EQ(puzzles[0]["move"], "e2-f2");
  EXPECT_EQ(puzzles[0]["plies"], 3);
  EXPECT_EQ(puzzles[0]["missed"], true);
  expect_refusal({"tablut", "puzzles", file, "--min-plies", "9"}, "--max-plies, which is 7");
}

TEST(PictureCommand, DrawsAPositionOrAGameAndKeepsNamesAsText) {
  const Scratch scratch;
  const std::string file =
      scratch.write("game.pgn", pgn_game("<b>&\x01", "Bö", "1. e3-b3 d1-d3 2. e7-h7 *"));

  const std::string position = Program({"tablut", "picture", file, "--ply", "1"}).wait().out;
  EXPECT_THAT(position, testing::StartsWith(R"(<svg xmlns="http://www.w3.org/2000/svg")"));
  EXPECT_THAT(position, HasSubstr("/3ttt3/4t4/1T7/t3T3t/"));

  const std::string sheet = Program({"tablut", "picture", file, "--every", "2"}).wait().out;
  EXPECT_THAT(sheet, HasSubstr(R"(>&#60;b&#62;&#38;\x01 (White) against Bö (Black), brainking<)"));
  EXPECT_THAT(sheet, HasSubstr(">(3) e7-h7 <"));
  expect_refusal({"tablut", "picture", file, "--ply", "4"}, "the game has 3 plies");
  expect_refusal({"tablut", "picture", "--out", scratch / "a.png"}, "must end in .svg");
}

}  // namespace
}  // namespace tablut
