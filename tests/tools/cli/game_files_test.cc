#include <gmock/gmock.h>

#include <map>

#include "core/base/text.h"
#include "tests/support/games.h"
#include "tests/tools/cli/program_runner.h"
#include "tools/records/reader.h"
#include "training/data/shard.h"

namespace tablut {
namespace {

using testing::HasSubstr;

void check_sample(const std::vector<std::string>& row) {
  SCOPED_TRACE(row[0] + " " + row[1]);
  const auto run = [&](std::vector<std::string> words) {
    for (const std::string_view flag : split(row[1])) words.emplace_back(flag);
    words.push_back(data_file("games/" + row[0]));
    return Program(words).wait();
  };
  const Exit shown = run({"tablut", "show", "--json"});
  ASSERT_EQ(shown.status, 0) << shown.err;
  EXPECT_EQ(nlohmann::json::parse(shown.out)["position"], row[2]);
  EXPECT_EQ(shown.err.empty(), !row[4].starts_with("warns:")) << shown.err;

  const std::string list = lower_case(run({"tablut", "convert", "--to", "moves"}).out);
  const std::string_view last_line = lines_of(list).back();
  const bool has_result = last_line == "draw" || last_line.ends_with(" wins");
  EXPECT_EQ(has_result ? split(last_line).front() : "", row[3]);
}

TEST(GameFiles, GiveThePositionsAndResultsThatTheyShould) {
  const auto rows = read_table("games/expected.tsv");
  ASSERT_EQ(rows.size(), 42);
  for (const std::vector<std::string>& row : rows) check_sample(row);
}

TEST(GameFiles, ASavedMatchComesBackThroughEveryFormat) {
  Random random(1);
  for (int round = 0; round < 12; ++round) {
    const Scratch scratch;
    const std::string rules =
        describe(round < 4 ? random_element(random, presets()).rules : random_rules(random));
    const auto match =
        json_from({"tablut", "match", "random", "alphabeta:nodes=20", "--games", "6", "--rules",
                   rules, "--max-plies", "30", "--save", scratch / "match"});
    const auto games = json_from({"tablut", "convert", scratch / "match"})["games"];

    ASSERT_EQ(games.size(), 6);
    std::map<std::string, int> reasons;
    for (const auto& game : games) {
      EXPECT_EQ(game["rules"], rules);
      ++reasons[game["reason"]];
    }
    for (const auto& [reason, count] : reasons) EXPECT_EQ(match["reasons"][reason], count);
    for (const std::string format : {"pgn", "moves"}) {
      json_from(
          {"tablut", "convert", scratch / "match", "--to", format, "--out", scratch / format});
      EXPECT_EQ(json_from({"tablut", "convert", scratch / format})["games"], games) << format;
    }
  }
}

TEST(GameFiles, AnExportHasTheGamesRulesAndResultsOfItsShards) {
  Random random(2);
  for (int round = 0; round < 3; ++round) {
    const Scratch scratch;
    const Rules rules = random_rules(random);
    json_from({"tablut-selfplay", "--config", "smoke", "--rules", describe(rules), "--games", "8",
               "--threads", "1", "--dir", scratch / "run"});
    const std::filesystem::path path = *std::filesystem::directory_iterator(scratch / "run/shards");
    json_from({"tablut", "inspect", path, "--export", scratch / "games"});
    const Shard shard = read_shard(path);
    const GameFile file = GameFile::from_path(scratch / "games");

    ASSERT_EQ(file.size(), shard.games.size());
    for (std::size_t i = 0; i < file.size(); ++i) {
      const RecordedGame record = file.game(i + 1);
      EXPECT_EQ(record.rules, rules);
      EXPECT_EQ(record.moves, line_of(shard.games[i].moves));
      EXPECT_EQ(record.result, shard.games[i].outcome.result);
    }
  }
}

TEST(RulesCommand, ListsStatesAndCompares) {
  EXPECT_EQ(json_from({"tablut", "rules"})["presets"].size(), presets().size());
  EXPECT_THAT(Program({"tablut", "rules", "linnaeus with first=white"}).wait().out,
              HasSubstr("First move: White begins.\n"));
  const auto differences = json_from({"tablut", "rules", "saami", "saami-2026"})["differences"];
  ASSERT_EQ(differences.size(), 2);
  EXPECT_THAT(differences[0]["texts"][1].get<std::string>(),
              HasSubstr("Only White's pieces may cross"));
  expect_refusal({"tablut", "rules", "sami"}, "did you mean 'saami'");
}

}  // namespace
}  // namespace tablut
