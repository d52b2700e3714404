#include "tools/records/move_list.h"

#include <gmock/gmock.h>

#include "core/notation.h"
#include "core/wording.h"
#include "tests/support/games.h"
#include "tests/support/refusal.h"
#include "tests/support/scratch.h"
#include "tests/tools/records/reading.h"
#include "tools/records/checking.h"
#include "training/data/shard.h"

namespace tablut {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::vector<Move> moves_in_file(const std::string& bytes, std::optional<int> game = {}) {
  const Scratch scratch;
  const GameFile file = GameFile::from_path(scratch.write("game.txt", bytes), game.has_value());
  return replay(file.game(game), brainking()).moves();
}

TEST(MoveLists, ReadTheSameHoweverTheyWereSaved) {
  for (const char* bytes : {"e3-b3\u00A0d1-d3 e4-d4", "1. e3-b3! d1-d3?!\n2. e4-d4 1-0\n",
                            "\uFEFF1.E3-B3 D1-D3\r\n\r\n2.E4-D4 1/2-1/2\r\n",
                            "Club night, game 3 (2026-05-01)\n\n1) e3b3, d1d3\r2) e4d4 # so far",
                            "12/25/2026\n[Note: a title]\n1. e3-b3 d1-d3 2. e4-d4",
                            "1\te3-b3\t1...d1-d3\n2\te4-d4\nWhite wins"}) {
    EXPECT_THAT(moves_in_file(bytes), ElementsAre(move("e3-b3"), move("d1-d3"), move("e4-d4")))
        << bytes;
  }
}

TEST(MoveLists, NameWhatIsWrong) {
  const auto reading = [](const std::string& bytes) { return [=] { moves_in_file(bytes); }; };

  EXPECT_THAT(reading("e3-b3\nd1-z3"), refuses("game.txt: line 2: move 2 ('d1-z3') is not a move"));
  EXPECT_THAT(reading("e3-b\nd1-d3"), refuses("line 1: move 1 ('e3-b')"));
  EXPECT_THAT(reading("e3-b3 d1-d9"), refuses("move 2 (d1-d9) is illegal: "));
  EXPECT_THAT(reading("e3-b3 1-0 d1-d3"), refuses("follows the result"));
  EXPECT_THAT(reading("Only a title\n"), refuses("no moves"));
  EXPECT_THAT(reading("Rules: ashtun\ne3-b3"), refuses("did you mean 'ashton'"));
  EXPECT_THAT(reading("/3t3/3t3/3T3/ttTKTtt/3T3/3t3/3t3/ b"), refuses("needs 9 ranks"));
  EXPECT_THAT(reading(std::string("e\0003\0", 4)), refuses("UTF-16"));
  EXPECT_THAT(reading("e3-b3 #" + std::string(kMaxRecordBytes, '.')),
              refuses("larger than the limit"));
}

TEST(MoveLists, NameOnlyPresetsAsTheirRules) {
  const Scratch scratch;
  const std::string path = scratch.write("rules.toml", "");

  EXPECT_THAT([&] { parse_record("Rules: " + path + "\ne3-b3"); }, refuses("are none of"));
}

TEST(MoveLists, KeepTheirTitleCommentsAndResult) {
  const RecordedGame record = parse_record("A friendly\n1. e3-b3 d1-d3 # even\nWhite resigns");

  EXPECT_EQ(record.comment, "A friendly");
  EXPECT_EQ(record.moves.at(1).comment, "even");
  EXPECT_EQ(record.result, Result::kBlack);
  EXPECT_EQ(record.rules, std::nullopt);
  EXPECT_EQ(parse_record("e3-b3 1-0").result, Result::kWhite);
  EXPECT_EQ(parse_record("e3-b3 *").result, std::nullopt);
}

TEST(MoveLists, EndAsPeopleEndThem) {
  const auto ending = [](const std::string& words) {
    const RecordedGame record = checked(parse_record("1. e3-b3 " + words), brainking());
    return record.result ? describe(*record.result, record.reason ? name_of(*record.reason) : "")
                         : "";
  };

  EXPECT_EQ(ending("resigned"), "White wins (resignation)");
  EXPECT_EQ(ending("d1-d3\nTIMEOUT\nBlack won."), "Black wins (time)");
  EXPECT_EQ(ending("timeout White won."), "White wins (time)");
  EXPECT_EQ(ending("White lost on time."), "Black wins (time)");
  EXPECT_EQ(ending("Black wins by resignation"), "Black wins (resignation)");
  EXPECT_EQ(ending("0-1 (forfeit)"), "Black wins (forfeit)");
  EXPECT_EQ(ending("Draw. Well played"), "Draw");
  EXPECT_EQ(ending("1-0 and never in doubt"), "White wins");
  for (const char* opinion :
       {"White wins from here", "Draw is likely", "and Black resigned", "White"})
    EXPECT_EQ(ending(opinion), "") << opinion;
}

TEST(MoveLists, NameTheirRulesAsPeopleTypeThem) {
  for (const std::string heading :
       {"Rules : ashton", "Rule: Ashton", "rules=ashton", "# Rules: ashton", "Variant: ashton",
        "Rules ashton", "Ashton rules"}) {
    EXPECT_EQ(parse_record(heading + "\ne3-b3").rules, load_rules("ashton")) << heading;
  }
  EXPECT_THAT(parse_record("Rule: ashtun\ne3-b3").warnings,
              ElementsAre(HasSubstr("names no preset")));
}

TEST(MoveLists, KeepARemarkAndPlayNoneOfIt) {
  const RecordedGame record = parse_record("e3-b3 d1-d3. Or try\n1. e4-d4 1-0");

  EXPECT_EQ(main_line(record), "e3-b3 d1-d3");
  EXPECT_EQ(record.moves.back().comment, "Or try\n1. e4-d4 1-0");
  EXPECT_EQ(record.result, std::nullopt);
  EXPECT_THAT(record.warnings, ElementsAre(HasSubstr("'e4-d4', which is not played")));
  EXPECT_THAT(parse_record("e3-b3 is my favourite").warnings, IsEmpty());
}

TEST(GameNumbers, CountGamesHoweverTheyAreParted) {
  for (const char* bytes :
       {"1. e3-b3 d1-d3\n2. e4-d4\n1. e3-c3 d1-d3", "e3-b3 d1-d3\ne4-d4 1-0\ne3-c3\nd1-d3 0-1",
        "Game 1\ne3-b3 d1-d3 e4-d4 resigned\nWhite won.\n\nGame 2\ne3-c3 d1-d3\n",
        "Rules: ashton\ne3-b3 d1-d3 e4-d4\nRules: brainking\ne3-c3 d1-d3",
        "e3-b3 d1-d3 e4-d4\ne3-c3 d1-d3", "e3-b3\nd1-d3 e4-d4\n\ne3-c3\nd1-d3"}) {
    EXPECT_THAT(main_lines(bytes), ElementsAre("e3-b3 d1-d3 e4-d4", "e3-c3 d1-d3")) << bytes;
  }
}

TEST(GameNumbers, KeepTheFilesHeadingAndSpareTheOtherGamesOfABadOne) {
  const GameFile file = GameFile::from_text("Rules: ashton\n1. e3-b3 d1-d 1-0\n1. e3-c3 0-1");

  EXPECT_THAT([&] { return file.game(1); }, refuses("game 1: line 2: move 2"));
  EXPECT_EQ(file.game(2).rules, load_rules("ashton"));
}

TEST(GameNumbers, ChooseALine) {
  const std::string games = "Two games\ne3-b3 d1-d3 # first\n\ne4-d4 # second\n";

  EXPECT_THAT(moves_in_file(games, 2), ElementsAre(move("e4-d4")));
  EXPECT_THAT([&] { moves_in_file(games, 3); }, refuses("no game 3: it has 2"));
}

TEST(GameNumbers, ChooseFromAShard) {
  const auto path = data_file("run-v1/shards/step-000000000-worker-0000-000000.h5");
  const Shard shard = read_shard(path);
  const RecordedGame record = GameFile::from_path(path).game(2);

  EXPECT_EQ(record.rules, shard.rules);
  EXPECT_EQ(record.moves, line_of(shard.games.at(1).moves));
  EXPECT_EQ(record.result, shard.games[1].outcome.result);
  EXPECT_THAT([&] { return GameFile::from_path(path).game(); },
              refuses("choose one with --game N"));
}

}  // namespace
}  // namespace tablut
