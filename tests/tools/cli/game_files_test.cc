#include <gmock/gmock.h>

#include <iomanip>
#include <map>
#include <sstream>

#include "core/base/text.h"
#include "tests/support/games.h"
#include "tests/tools/cli/program_runner.h"
#include "tools/records/reader.h"
#include "training/data/shard.h"

namespace tablut {
namespace {

using testing::HasSubstr;

/// The words of a row's flags, some of which are in quotes.
std::vector<std::string> flags_of(const std::vector<std::string>& row) {
  std::vector<std::string> flags;
  std::istringstream text(row[1]);
  for (std::string flag; text >> std::quoted(flag);) flags.push_back(flag);
  const RecordedGame record = GameFile::from_path(data_file("games/" + row[0]))
                                  .game(contains(row[1], "--game") ? std::stoul(flags.back()) : 1);
  if (!record.rules && !contains(row[1], "--rules"))
    flags.insert(flags.end(), {"--rules", "brainking"});
  return flags;
}

void check_sample(const std::vector<std::string>& row) {
  SCOPED_TRACE(row[0] + " " + row[1]);
  const auto run = [&](std::vector<std::string> words) {
    std::ranges::copy(flags_of(row), std::back_inserter(words));
    words.push_back(data_file("games/" + row[0]));
    return Program(words).wait();
  };
  const Exit shown = run({"tablut", "show", "--json"});
  ASSERT_EQ(shown.status, 0) << shown.err;
  EXPECT_EQ(nlohmann::json::parse(shown.out)["position"], row[2]);
  EXPECT_EQ(shown.err.empty(), !row[4].starts_with("warns:") && row[0] != "null-move.pgn")
      << shown.err;

  const std::string list = lower_case(run({"tablut", "convert", "--to", "moves"}).out);
  const std::string_view last_line = lines_of(list).back();
  const bool has_result = last_line == "draw" || last_line.ends_with(" wins");
  EXPECT_EQ(has_result ? split(last_line).front() : "", row[3]);
}

TEST(GameFiles, GiveThePositionsAndResultsThatTheyShould) {
  const auto rows = read_table("games/expected.tsv");
  ASSERT_EQ(rows.size(), 51);
  for (const std::vector<std::string>& row : rows) check_sample(row);
}

TEST(GameFiles, KeepTheirLatin1Names) {
  const auto tags = json_from({"tablut", "convert", data_file("games/latin1.pgn"), "--rules",
                               "brainking"})["games"][0]["tags"];

  EXPECT_EQ(tags[0][1], "Björn");
  EXPECT_EQ(tags[1][1], "Bjørn");
}

TEST(GameFiles, AreBooksOfOpenings) {
  const Scratch scratch;
  json_from({"tablut", "match", "random", "random", "--games", "4", "--threads", "1", "--openings",
             data_file("games/book.pgn"), "--save", scratch / "match"});

  std::map<std::string, int> firsts;
  const auto saved = json_from({"tablut", "convert", scratch / "match"});
  for (const auto& game : saved["games"]) ++firsts[game["moves"][0]["move"]];
  EXPECT_EQ(firsts, (std::map<std::string, int>{{"d5-d2", 2}, {"d5-d7", 2}}));
  expect_refusal({"tablut", "match", "random", "random", "--openings",
                  scratch.write("fair.txt", "Rules: brainking-fair\ne3-b3")},
                 "an opening of brainking-fair");
}

TEST(GameFiles, ThatNameNoRulesAreRefusedByEveryCommandWhereThatMatters) {
  const Scratch scratch;
  const std::string one = scratch.write("one.txt", "e3-b3 d1-d3");
  for (const char* command :
       {"show", "analyze", "review", "explore", "puzzles", "picture", "solve", "play"})
    expect_refusal({"tablut", command, one}, "choose one with --rules");
  expect_refusal(
      {"tablut", "convert", scratch.write("two.txt", "e4-f4 1-0\ne3-b3 0-1"), "--to", "pgn"},
      "game 2: it names no rules");
  EXPECT_EQ(json_from({"tablut", "show", "--moves", "e3-b3 d1-d3"})["rules"], "brainking");
}

TEST(GameFiles, AreConvertedThoughOneGameIsBad) {
  const Scratch scratch;
  const std::string file =
      scratch.write("games.txt", "Rules: saami\ne3-b3 1-0\ne3-e9 1-0\ne3-c3 0-1");

  const Exit exit = Program({"tablut", "convert", file, "--to", "pgn"}).wait();

  EXPECT_THAT(exit.out, testing::AllOf(HasSubstr("1. e3-b3 1-0"), HasSubstr("1. e3-c3 0-1")));
  EXPECT_THAT(exit.err, HasSubstr("game 2: move 1 (e3-e9) is illegal"));
}

TEST(GameFiles, IncludeWhatShowPrints) {
  const Scratch scratch;
  const Exit shown = Program({"tablut", "show", "--rules", "saami", "--moves", "e3-b3"}).wait();

  EXPECT_EQ(Program({"tablut", "show", scratch.write("shown.txt", shown.out)}).wait().out,
            shown.out);
}

TEST(GameFiles, PastARepetitionAreReviewedWhole) {
  const Scratch scratch;
  const std::string file = scratch.write(
      "game.txt",
      "Rules: saami\ne3-d3 d1-c1 d3-e3 c1-d1 e3-d3 d1-c1 d3-e3 c1-d1 e3-d3 d1-c1 e4-f4 1-0");

  EXPECT_EQ(json_from({"tablut", "review", file, "--visits", "20"})["moves"].size(), 11);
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
