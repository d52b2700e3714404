#include <gmock/gmock.h>

#include "core/base/text.h"
#include "tests/support/games.h"
#include "tests/support/refusal.h"
#include "tests/support/scratch.h"
#include "tests/tools/records/reading.h"
#include "tools/records/checking.h"
#include "tools/records/record_json.h"
#include "tools/records/writer.h"

namespace tablut {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

std::string sample(const std::string& name) {
  return read_text_file(data_file("games/" + name), 1 << 20);
}

std::vector<std::string> sample_names() {
  std::vector<std::string> names;
  for (const auto& file : std::filesystem::directory_iterator(data_file("games"))) {
    if (file.path().extension() != ".tsv") names.push_back(file.path().filename());
  }
  return names;
}

TEST(Formats, ReadTheSameWithOtherLineEndsBlankLinesOrATitle) {
  const auto games_in = [](const std::string& text) {
    std::vector<RecordedGame> games = parse_records(text);
    for (RecordedGame& game : games) game.comment.clear();
    return games;
  };
  for (const std::string& name : sample_names()) {
    const std::string text = sample(name);
    for (const std::string_view end : {"\r\n", "\r", " \n\n"}) {
      std::string saved = fmt::format("From the club{}", end);
      for (const std::string_view line : lines_of(text)) saved += fmt::format("{}{}", line, end);
      EXPECT_EQ(games_in(saved), games_in(text)) << name << excerpt(end);
    }
  }
}

TEST(Formats, CutOffAnywhereAreNeverAnEmptyGameInSilence) {
  for (const std::string& name : sample_names()) {
    const std::string text = sample(name);
    const bool is_position = parse_records(text).front().moves.empty() ||
                             name.starts_with("letters") || name.starts_with("taflzero");
    for (std::size_t size = 0; size < text.size(); size += 1 + text.size() / 200) {
      try {
        const RecordedGame last = parse_records(text.substr(0, size)).back();
        EXPECT_TRUE(!last.moves.empty() || !last.warnings.empty() || (is_position && last.start))
            << name << " at " << size;
      } catch (const InputError& error) {
        EXPECT_THAT(error.what(), HasSubstr("the file was taken for"));
      }
    }
  }
}

TEST(Formats, AStudysTableIsReadByTheNamesOfItsColumns) {
  for (const char* text : {"variant,rules,player,reason,moves\nA,ashton,network,ply-limit,e3-b3\n",
                           "Moves; Reason;\"Rules\";Player\ne3-b3;ply-limit;ashton;network\n"}) {
    const RecordedGame record = parse_record(text);
    EXPECT_EQ(main_line(record), "e3-b3");
    EXPECT_EQ(record.rules, load_rules("ashton"));
    EXPECT_THAT(record.tags, testing::Contains(Pair(kWhiteTag, "network")));
  }
  EXPECT_EQ(main_line(parse_record("The rules, and a reason for the moves\ne3-b3")), "e3-b3");
}

TEST(Formats, AStudysTableSavedWithSemicolonsKeepsItsRulesAndItsControls) {
  const std::vector<RecordedGame> games = parse_records(
      "rules;player;purpose;reason;moves\n"
      "ashton with first=black, max_plies=9;network;strength;escape;d1-d3\n"
      "ashton;network;odds;escape;e3-b3\nashton;alphabeta;;escape;e3-b3\n");

  EXPECT_EQ(games.at(0).rules, parse_description("ashton with first=black, max_plies=9"));
  EXPECT_FALSE(games.at(0).is_control);
  EXPECT_TRUE(games.at(1).is_control && games.at(2).is_control);
}

TEST(Formats, SayWhichTheyWereTakenFor) {
  const auto reading = [](const std::string& text) { return [=] { parse_records(text); }; };

  EXPECT_THAT(reading("e3-b3,0,0,White\ne3-b3 d1"),
              refuses("cut off (the file was taken for CSV rows"));
  EXPECT_THAT(reading("e3-b3,0,0,Red"), refuses("'Red' is not White, Black"));
  EXPECT_THAT(reading(R"({"board": [], "turn": "WHITE"})"),
              refuses("no 9 by 9 board (the file was taken for the Bologna"));
  EXPECT_THAT(reading(std::string(80, 'O')), refuses("80 letters, not 81"));
  EXPECT_THAT(reading(std::string(80, 'O') + "K"), refuses("without its turn"));
  EXPECT_THAT(reading("3aaaaa3/5a5/11/a4d4a/a3ddd3a/aa1ddkdd1aa/a3ddd3a/a4d4a/11/5a5/3aaaaa3 a"),
              refuses("11 ranks, and only 9 by 9"));
  EXPECT_THAT(reading("a8/9/9/9/4k4/9/9/9/9 w"), refuses("not followed by a or d"));
}

TEST(Formats, ARowMayBeQuotedAndRunOverLines) {
  const RecordedGame record = parse_record("moves;n;m;result\n\"e3-b3\nd1-d3\";0;0;\"Black\"\n");

  EXPECT_EQ(main_line(record), "e3-b3 d1-d3");
  EXPECT_EQ(record.result, Result::kBlack);
  EXPECT_EQ(record.reason, StatedReason::kResignation);
}

TEST(Formats, RowsKeepTheirNumbersAndMayComeFromADataFrame) {
  const std::vector<RecordedGame> games = parse_records(",0,0,Ongoing\ne3-b3,0.0,1.0,White.");

  ASSERT_EQ(games.size(), 2);
  EXPECT_EQ(games[1].result, Result::kWhite);
}

TEST(Formats, AMatchNamesItsPlayersWhateverTheyAreCalled) {
  const RecordedGame record = parse_record(
      "# 'x; rules corner; from \\\"y' against 'random'; rules ashton with first=black, "
      "repetition_count=3; from /8t/9/9/2K6/9/9/9/9/9/ b\n # game 1; A is Black; White wins "
      "(forfeit)");

  EXPECT_EQ(record.rules, parse_description("ashton with first=black, repetition_count=3"));
  EXPECT_THAT(record.tags, ElementsAre(Pair("round", "1"), Pair(kWhiteTag, "random"),
                                       Pair(kBlackTag, "x; rules corner; from \"y")));
  EXPECT_EQ(record.reason, StatedReason::kForfeit);
}

RecordedLine random_line(Game game, int depth, Random& random) {
  RecordedLine line;
  do {
    RecordedMove recorded{restless_move(game, random)};
    if (with_probability(random, 0.3)) recorded.comment = "Not 2. e3-b3.\nSee <b>this</b>; 1-0 (#)";
    // In an OpenTafl record, those that replace a variation's first move come back as its siblings.
    while (depth < 3 && (depth == 0 || !line.empty()) && with_probability(random, 0.25)) {
      recorded.variations.push_back(random_line(game, depth + 1, random));
    }
    game.play(recorded.move);
    line.push_back(std::move(recorded));
  } while (!game.over() && with_probability(random, 0.8));
  return line;
}

RecordedGame random_record(Random& random) {
  const Variant played(with_probability(random, 0.4) ? random_element(random, presets()).rules
                                                     : random_rules(random));
  const Game start = random_game(played, random);
  RecordedGame record = record_of(start);
  record.tags = {{"date", "2026.03.14"}, {kWhiteTag, R"(e3-b3 "1-0" # \)"}, {kBlackTag, "{Bo}: é"}};
  record.comment = "Before.";
  if (with_probability(random, 0.9)) record.moves = random_line(start, 0, random);
  if (!replay(record, played).over() && with_probability(random, 0.7)) {
    record.result = static_cast<Result>(random_index(random, kResultNames.size()));
    if (with_probability(random, 0.7))
      record.reason = static_cast<StatedReason>(random_index(random, kStatedReasonNames.size()));
  }
  return checked(record, played);
}

/// As a move list holds it, if that is the format.
Json as_compared(const RecordedGame& read, const GameWriter& writer) {
  const Variant variant(read.rules.value());
  RecordedGame record = checked(read, variant);
  if (record.moves.empty()) record.warnings.clear();
  if (writer.name == "moves") {
    record.comment.clear();
    record.moves = line_of(replay(record, variant).moves());
  }
  return record_json(record);
}

TEST(Formats, AnyGamesUnderAnyRulesComeBackAsTheyWent) {
  Random random(4);
  for (int round = 0; round < 100; ++round) {
    for (const GameWriter& writer : kGameWriters) {
      std::vector<RecordedGame> written(writer.holds_many ? 1 + random_index(random, 4) : 1);
      std::string text;
      for (RecordedGame& record : written) {
        record = random_record(random);
        text += writer.write(record, Variant(record.rules.value())) + "\n";
      }
      const std::vector<RecordedGame> read = parse_records(text);
      ASSERT_EQ(read.size(), written.size()) << text;
      for (std::size_t i = 0; i < read.size(); ++i)
        ASSERT_EQ(as_compared(read[i], writer), as_compared(written[i], writer)) << text;
    }
  }
}

}  // namespace
}  // namespace tablut
