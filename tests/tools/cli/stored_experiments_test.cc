#include <gmock/gmock.h>

#include <map>

#include "core/base/text.h"
#include "tests/support/games.h"
#include "tests/tools/cli/program_runner.h"

// Folders that earlier releases made open whole, and no later work loses what they hold.
namespace tablut {
namespace {

namespace fs = std::filesystem;

class StoredExperiments : public testing::Test {
 protected:
  void open(const std::string& fixture) {
    fs::remove_all(out_);
    fs::copy(data_file(fixture), out_, fs::copy_options::recursive);
  }

  /// The bytes of every file whose path holds `part`, but for claims.
  [[nodiscard]] std::map<fs::path, std::string> files(std::string_view part = "") const {
    std::map<fs::path, std::string> found;
    for (const fs::path& path : fs::recursive_directory_iterator(out_)) {
      const std::string name = path.lexically_relative(out_);
      if (fs::is_regular_file(path) && name.find(part) != std::string::npos &&
          name.find(".claim") == std::string::npos)
        found[name] = read_bytes(path);
    }
    return found;
  }

  [[nodiscard]] std::vector<std::string> command(const std::string& name,
                                                 const std::vector<std::string>& more = {}) const {
    std::vector<std::string> words{
        "tablut", name, out_ / (name == "fair" ? "search.toml" : "study.toml"), "--out", out_};
    words.insert(words.end(), more.begin(), more.end());
    return words;
  }

  /// Every number, flag and null of `stored` is in `report` too. Sentences may be worded anew.
  static void expect_same_figures(const nlohmann::json& report, nlohmann::json stored) {
    stored.erase("search_version");
    const nlohmann::json figures = stored.flatten();
    for (const auto& [key, value] : figures.items()) {
      if (value.is_string() || value.is_null()) continue;
      const nlohmann::json& now = report.at(nlohmann::json::json_pointer(key));
      if (value.is_number_float()) {
        EXPECT_NEAR(now.get<double>(), value.get<double>(),
                    1e-4 * (1 + std::abs(now.get<double>())))
            << key;
      } else {
        EXPECT_EQ(now, value) << key;
      }
    }
  }

  [[nodiscard]] nlohmann::json stored_report() const {
    return nlohmann::json::parse(read_bytes(out_ / "report.json"));
  }

  Scratch scratch_;
  fs::path out_ = scratch_ / "out";
};

TEST_F(StoredExperiments, StudiesAndASearchOpenWithNothingTrainedOrPlayedAgain) {
  for (const auto& [fixture, name] :
       {std::pair("study-v1", "balance"), std::pair("study-v2", "balance"),
        std::pair("fair-v1", "fair")}) {
    SCOPED_TRACE(fixture);
    open(fixture);
    const nlohmann::json stored = stored_report();
    const auto work = files("rules-");

    expect_same_figures(json_from(command(name)), stored);

    EXPECT_EQ(files("rules-"), work);
    EXPECT_EQ(nlohmann::json::parse(read_bytes(out_ / "earlier/1/report.json")), stored);
  }
}

TEST_F(StoredExperiments, AnOldStudysTableOfGamesStaysAsItWas) {
  open("study-v2");
  const std::string table = read_bytes(out_ / "games.csv");

  json_from(command("balance"));

  EXPECT_EQ(read_bytes(out_ / "games.csv"), table);
}

TEST_F(StoredExperiments, AnOldStudysNewGamesAreNewCells) {
  for (const char* fixture : {"study-v1", "study-v2"}) {
    open(fixture);
    const nlohmann::json old_cell = stored_report()["cells"][0];

    const nlohmann::json cells = json_from(command("balance", {"--games", "4"}))["cells"];

    EXPECT_EQ(cells[0]["games"], 4);
    EXPECT_EQ(cells[0]["earlier_search"], false);
    const auto kept = std::ranges::find_if(
        cells, [](const nlohmann::json& cell) { return cell["purpose"] == "superseded"; });
    ASSERT_NE(kept, cells.end()) << fixture;
    for (const char* key : {"visits", "games", "reasons", "seeds"})
      EXPECT_EQ((*kept)[key], old_cell[key]);
  }
}

TEST_F(StoredExperiments, AStudyThatMixesSearchesSaysSo) {
  open("study-v1");

  const nlohmann::json report = json_from(command("balance", {"--visits", "2,3"}));

  EXPECT_EQ(report["cells"][0]["earlier_search"], true);
  EXPECT_THAT(report["variants"][0]["warnings"].dump(), testing::HasSubstr("earlier release"));
}

TEST_F(StoredExperiments, ATuningTrainsNothingAgainAndThenPlaysNothingAgain) {
  open("tune-v1");
  const auto runs = files("-seed-");
  const std::vector<std::string> tune{"tablut",      "tune",
                                      "--out",       out_,
                                      "--config",    "smoke",
                                      "--set",       "network.family=conv",
                                      "--set",       "network.value_hidden=8",
                                      "--set",       "training.checkpoint_seconds=100",
                                      "--seeds",     "1",
                                      "--positions", "150",
                                      "--games",     "2",
                                      "--visits",    "2",
                                      "--try",       "search.simulations=4"};

  const nlohmann::json result = json_from(tune);

  EXPECT_EQ(result["settings"][0]["positions"], 728);
  EXPECT_EQ(files("-seed-"), runs);
  const auto all = files();
  EXPECT_EQ(json_from(tune), result);
  EXPECT_EQ(files(), all);
}

TEST_F(StoredExperiments, AnotherSearchOrStudyIsRefusedBeforeAnyWork) {
  open("fair-v1");
  const auto search = files();
  const std::string others = scratch_.write("others.toml", "config = 'smoke'\nvary.camps = [true]");
  expect_refusal(command("fair", {"--rules", "ashton"}), "it holds another search");
  expect_refusal(command("fair", {"--set", "rules.first=black", "--set", "vary.first=white"}),
                 "it holds another search");
  expect_refusal({"tablut", "fair", others, "--out", out_}, "which has brainking with first=black");
  EXPECT_EQ(files(), search);

  open("study-v2");
  const auto study = files();
  expect_refusal({"tablut", "balance", scratch_.write("other.toml", "[[variant]]"), "--out", out_},
                 "it holds another study");
  EXPECT_EQ(files(), study);
}

TEST_F(StoredExperiments, AFileThatAPersonChangedIsKeptAndTheSameReportIsNotKeptTwice) {
  open("fair-v1");
  json_from(command("fair"));
  json_from(command("fair"));
  EXPECT_FALSE(fs::exists(out_ / "earlier/2"));

  scratch_.write("out/best.toml", "camps = true  # Mine");
  json_from(command("fair"));

  EXPECT_EQ(read_bytes(out_ / "earlier/2/best.toml"), "camps = true  # Mine");
}

}  // namespace
}  // namespace tablut
