#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <csignal>
#include <map>
#include <set>
#include <thread>

#include "core/base/text.h"
#include "tests/support/await.h"
#include "tests/tools/cli/program_runner.h"

namespace tablut {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

constexpr std::string_view kStudy = R"(
config = "smoke"
positions = 1500
seeds = 2
training.checkpoint_seconds = 0.2
measure = { games = 41, visits = [4, 16], nodes = [50], max_plies = 60 }
[[variant]]
king_armed = ["no", "yes"]
)";

class BalanceCommand : public testing::Test {
 protected:
  [[nodiscard]] std::vector<std::string> study(std::string_view text = kStudy) const {
    return {"tablut",    "balance", scratch_.write("study.toml", text), "--out", out_,
            "--threads", "1"};
  }

  [[nodiscard]] std::vector<std::string> quick(const std::vector<std::string>& more) const {
    std::vector<std::string> words{"tablut",   "balance", "--out",   out_,
                                   "--visits", "4",       "--nodes", "50"};
    words.insert(words.end(), more.begin(), more.end());
    return words;
  }

  [[nodiscard]] std::map<std::string, std::string> files(const std::string& folder,
                                                         const std::string& extension) const {
    std::map<std::string, std::string> found;
    std::error_code gone;
    for (fs::recursive_directory_iterator entry(out_ / folder, gone); entry != end(entry);
         entry.increment(gone)) {
      if (entry->path().extension() == extension) found[entry->path()] = read_bytes(entry->path());
    }
    return found;
  }

  void kill_study_once_it_has(std::size_t count, const std::string& folder,
                              const std::string& extension) const {
    Program program(study());
    await([&] { return files(folder, extension).size() >= count; }, std::chrono::milliseconds(5));
    program.signal(SIGKILL);
    ASSERT_EQ(program.wait().status, -SIGKILL);
  }

  Scratch scratch_;
  fs::path out_ = scratch_ / "out";
};

TEST_F(BalanceCommand, AKilledStudyResumesAndCountsNoGameTwice) {
  kill_study_once_it_has(3, "runs", ".h5");
  kill_study_once_it_has(3, "games", ".jsonl");
  const auto played_before = files("games", ".jsonl");

  const nlohmann::json report = json_from(study());

  std::size_t games = 0;
  for (const nlohmann::json& cell : report["cells"]) {
    EXPECT_EQ(cell["white"].get<int>() + cell["draw"].get<int>() + cell["black"].get<int>(), 41);
    games += 41;
  }
  const std::string csv = read_bytes(out_ / "games.csv");
  const std::vector<std::string_view> rows = split(csv, "\n");
  EXPECT_EQ(rows.size(), 1 + games);
  EXPECT_EQ(std::set(rows.begin(), rows.end()).size(), rows.size());
  for (const auto& [path, text] : played_before) EXPECT_TRUE(read_bytes(path).starts_with(text));

  fs::remove_all(out_ / "games");
  EXPECT_EQ(json_from(study()), report) << "played in one go, the games are the same";

  const auto networks = files("runs", ".h5");
  const auto logs = files("games", ".jsonl");
  const nlohmann::json more = json_from(study(fmt::format("{}[[variant]]\nfirst='black'", kStudy)));
  EXPECT_EQ(more["variants"].size(), 3);
  EXPECT_EQ(more["variants"][1], report["variants"][1]);
  EXPECT_THAT(files("runs", ".h5"), testing::IsSupersetOf(networks));
  EXPECT_THAT(files("games", ".jsonl"), testing::IsSupersetOf(logs));

  std::vector<std::string> longer = study();
  longer.insert(longer.end(), {"--set", "positions=2000"});
  expect_refusal(quick({}), "it holds a study");
  expect_refusal(longer, "it was trained with positions=1500");
}

TEST_F(BalanceCommand, APartTrainsItsShareAndPlaysNothing) {
  std::vector<std::string> words = study();
  words.insert(words.end(), {"--part", "4/4"});
  json_from(words);

  EXPECT_EQ(files("runs", ".toml").size(), 1);
  EXPECT_THAT(files("runs", ".toml").begin()->second, HasSubstr("king_armed = \"yes\""));
  EXPECT_THAT(files("games", ".jsonl"), testing::IsEmpty());
}

TEST_F(BalanceCommand, TheQuickMeasureVariesItsGamesAndLosesNoEarlierReport) {
  const nlohmann::json cells = json_from(quick({"--games", "12"}))["cells"];
  expect_refusal(quick({"--rules", "ashton"}), "it holds another study");
  const nlohmann::json fewer = json_from(quick({"--games", "3"}))["cells"];

  EXPECT_EQ(cells[0]["rules"], "brainking");
  EXPECT_EQ(cells[0]["visits"], 4);
  EXPECT_GT(cells[0]["distinct_games"], 1);
  EXPECT_EQ(cells.back()["player"], "alphabeta");
  EXPECT_GT(cells.back()["distinct_games"], 6);
  EXPECT_EQ(fewer[0]["games"], 3);
  EXPECT_EQ(nlohmann::json::parse(read_bytes(out_ / "earlier/1/report.json"))["cells"], cells);
  EXPECT_THAT(read_bytes(out_ / "report.html"), HasSubstr("<svg"));
}

TEST_F(BalanceCommand, AnswersForAnyRulesWithNoTrainingAndNoFolder) {
  const nlohmann::json found = json_from(
      {"tablut", "balance", "--set", "rules.king_armed=yes", "--minutes", "0.005"})["variants"][0];

  EXPECT_GT(found["interval"][0], 0.5);
  EXPECT_EQ(found["trends"]["strength"]["points"].size(), 3);
  EXPECT_TRUE(found["borrowed_from"].is_null());
  EXPECT_EQ(found["handicaps"][0]["kind"], "deadline");
  const std::string model_game =
      fmt::to_string(fmt::join(found["plans"][0]["moves"].get<std::vector<std::string>>(), " "));
  EXPECT_EQ(json_from({"tablut", "show", "--set", "rules.king_armed=yes", "--moves",
                       model_game})["result"],
            "white");
}

TEST_F(BalanceCommand, ComparesOpeningsAndGivesABooksProofAsTheAnswer) {
  const nlohmann::json report =
      json_from(quick({"--games", "6", "--moves", "e3-b3", "--moves", "e4-d4 e2-h2"}));

  EXPECT_TRUE(report["variants"][0]["proven"].is_null());
  EXPECT_THAT(report["variants"][1]["verdict"].get<std::string>(),
              testing::StartsWith("White wins with best play"));
  EXPECT_THAT(report["conclusion"].get<std::string>(), HasSubstr("White scored most after"));
  EXPECT_EQ(report["variants"][0]["plans"][0]["opening"], nlohmann::json::array({"e3-b3"}));
  expect_refusal(quick({"--moves", "e3-e9"}), "e3-e9");
  expect_refusal(quick({"--moves", "e3-b3", "--moves", "e3-h3"}), "its mirror image");
}

TEST_F(BalanceCommand, ALimitOfTheRulesIsNoPlyCap) {
  const auto report = [&](const std::string& rules, const std::string& cap) {
    return json_from({"tablut", "balance", "--rules", rules, "--games", "8", "--visits", "4",
                      "--nodes", "none", "--max-plies", cap});
  };

  EXPECT_EQ(report("saami with max_plies=7, ply_limit=white-loses", "4")["cells"][0]["black"], 8);
  EXPECT_THAT(report("saami with max_plies=6", "400")["variants"][0]["warnings"].dump(),
              testing::AllOf(HasSubstr("were drawn, which"), testing::Not(HasSubstr("ply cap"))));
}

TEST_F(BalanceCommand, TrainsOnFromItsNetworkOverSeeds) {
  const nlohmann::json found = json_from(
      quick({"--rules", "saami with king_armed=no", "--train", "300", "--games", "6", "--set",
             "training.min_positions=100", "--set", "selfplay.games_per_thread=4"}))["variants"][0];

  EXPECT_EQ(found["began_from"], nlohmann::json::array({"general"}));
  EXPECT_EQ(found["headline"]["seeds"].size(), 3);
}

TEST_F(BalanceCommand, WithNoSamplingEveryGameIsTheSameAndItSaysSo) {
  const Exit exit = Program(quick({"--games", "10", "--set", "measure.sampled_plies=0"})).wait();

  EXPECT_THAT(exit.out, HasSubstr("Warning: Games repeat"));
  const nlohmann::json cell = nlohmann::json::parse(read_bytes(out_ / "report.json"))["cells"][0];
  EXPECT_EQ(cell["distinct_games"], 1);
  EXPECT_GT(cell["interval"][1].get<double>() - cell["interval"][0].get<double>(), 0.8);
}

TEST_F(BalanceCommand, AStudyBeginsFromAModelTrainsOnAndIsChallenged) {
  const std::vector<std::string> words = study(R"(
      config = "smoke"
      from = "shipped"
      seeds = 1
      positions = 600
      max_positions = 1500
      challenger_positions = 400
      measure = { games = 6, visits = [4], nodes = [], max_plies = 60, odds = false }
      [[variant]]
      rules = "ashton"
      first = "black")");

  const nlohmann::json report = json_from(words);

  const nlohmann::json& variant = report["variants"][0];
  EXPECT_EQ(variant["began_from"][0], "ashton");
  EXPECT_EQ(variant["positions"], 1200) << "six games cannot show that a trend has settled";
  EXPECT_EQ(report["cells"].back()["purpose"], "challenge");
  EXPECT_EQ(variant["challenge"]["side"], variant["white_score"] < 0.5 ? "white" : "black");
  EXPECT_EQ(files("runs", ".toml").size(), 2);
  const auto networks = files("runs", ".h5");
  EXPECT_LE(
      std::ranges::count_if(networks,
                            [](const auto& file) {
                              return std::filesystem::path(file.first).parent_path().filename() ==
                                     "checkpoints";
                            }),
      5 + 2)
      << "the challenger keeps its ends, and the network also its three earlier stages";
  EXPECT_EQ(json_from(words), report);
  EXPECT_EQ(files("runs", ".h5"), networks);
}

TEST_F(BalanceCommand, ASearchScreensMeasuresAfreshAndResumes) {
  std::vector<std::string> words = study(R"(
      config = "smoke"
      seeds = 1
      positions = 400
      measure = { games = 6, visits = [4], nodes = [], max_plies = 60, odds = false }
      screen = { changes = 1, finalists = 1, positions = 200, games = 6, visits = 4 }
      vary = { first = ["black"], king_armed = ["yes"], throne = [false] })");
  words[1] = "fair";

  const nlohmann::json report = json_from(words);

  EXPECT_EQ(report["rounds"][0]["candidates"].size(), 4);
  EXPECT_EQ(json_from({"tablut", "rules", out_ / "best.toml"})["rules"], report["best"]["rules"]);
  for (const auto& [path, bytes] : files("final/runs", ".h5"))
    EXPECT_THAT(files("runs", ".h5"),
                testing::Not(testing::Contains(testing::Pair(testing::_, bytes))));
  EXPECT_EQ(json_from(words), report);
  expect_refusal(quick({}), "did not write it");
}

TEST_F(BalanceCommand, ASearchScreensPairsWithNoTrainingAndAgreesWithItsStudy) {
  std::vector<std::string> words = study(R"(
config = "smoke"
positions = 200
seeds = 1
measure = { games = 6, visits = [8], nodes = [], max_plies = 60, odds = false }
screen = { candidates = 6, finalists = 1, games = 4, visits = 2 }
vary = { first = ["black"], king_armed = ["yes"], camps = [true] })");
  words[1] = "fair";

  const nlohmann::json report = json_from(words);

  EXPECT_THAT(report["conclusion"].get<std::string>(), HasSubstr("tried 6 of the 7 possible"));
  EXPECT_EQ(report["rounds"][1]["visits"], 4);
  EXPECT_THAT(files("runs", ".h5"), testing::IsEmpty());
  const auto final_study = nlohmann::json::parse(read_bytes(out_ / "final/report.json"));
  EXPECT_EQ(report["best"]["name"],
            final_study["variants"][final_study["fairness"]["order"][0].get<int>()]["name"]);
}

TEST_F(BalanceCommand, NoCommandReplacesAFileThatIsNotItsOwn) {
  const std::vector<std::string> run{"tablut", "run", "--config", "smoke", "--dir", out_};
  const std::vector<std::string> fair{"tablut", "fair", "--out", out_};
  fs::create_directory(out_);
  for (const auto& [name, words] :
       std::vector<std::pair<std::string, std::vector<std::string>>>{{"report.html", run},
                                                                     {"metrics.jsonl", run},
                                                                     {"report.html", quick({})},
                                                                     {"games.csv", study()},
                                                                     {"summary.svg", study()},
                                                                     {"best.toml", fair}}) {
    scratch_.write("out/" + name, "mine");
    expect_refusal(words, name);
    EXPECT_EQ(read_bytes(out_ / name), "mine");
    fs::remove(out_ / name);
    EXPECT_TRUE(fs::is_empty(out_));
  }

  scratch_.write("out/notes.txt", "mine");
  json_from(quick({"--games", "2"}));
  expect_refusal(run, "report.html");
}

TEST_F(BalanceCommand, MistakesAreRefusedBeforeAnyWork) {
  expect_refusal(study(fmt::format("{}[[variant]]\nfirst='red'", kStudy)), "variant 2: line 10");
  expect_refusal(quick({"--minutes", "2"}), "give it or them");
  expect_refusal(quick({"--games", "0"}), "measure.games");
  EXPECT_FALSE(fs::exists(out_));
}

}  // namespace
}  // namespace tablut
