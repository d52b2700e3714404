#include "tools/web/library.h"

#include <gmock/gmock.h>

#include <future>

#include "tests/support/games.h"
#include "tests/support/refusal.h"
#include "tests/support/scratch.h"

namespace tablut {
namespace {

class Shelf : public testing::Test {
 protected:
  /// Returns the revision that stands.
  Json save(const std::string& id, const char* revision, const Json& changes = Json::object()) {
    Json entry = {{"id", id},           {"revision", revision},
                  {"rules", "ashton"},  {"tags", Json::array()},
                  {"comment", "[a|b]"}, {"moves", Json::array()}};
    entry.update(changes);
    return library_.save(Request(entry.dump()))["revision"];
  }
  Json load(const std::string& id) { return library_.load(Request(json_line({{"id", id}}))); }
  Json entries() { return Json::parse(library_.list())["entries"]; }
  Json take_in(std::string_view text) {
    return library_.take_in(Request(json_line({{"rules", "brainking"}, {"text", text}})));
  }
  std::size_t games_played() { return library_.games(Lines::kPlayed)->size(); }

  Scratch scratch_;
  Library library_{scratch_ / "games", {}};
};

TEST_F(Shelf, KeepsWhatTheGameFileCannotHold) {
  EXPECT_EQ(entries().size(), 0);
  EXPECT_EQ(save("a.otg", "x:1", {{"opponent", {{"level", 2}}}}), "x:1");

  EXPECT_EQ(load("a.otg")["comment"], "[a|b]");
  EXPECT_EQ(load("a.otg")["opponent"]["level"], 2);
  EXPECT_EQ(entries()[0]["id"], "a.otg");
  EXPECT_TRUE(load("b.otg").is_null());
}

TEST_F(Shelf, ReplacesOnlyTheRevisionThatWasExpected) {
  save("a.otg", "x:1");

  EXPECT_EQ(save("a.otg", "y:1"), "x:1");
  EXPECT_EQ(save("a.otg", "y:1", {{"expected", "x:0"}}), "x:1");
  EXPECT_EQ(save("a.otg", "y:1", {{"expected", "x:1"}}), "y:1");
}

TEST_F(Shelf, NeverWritesAFileThatSomeoneHasEdited) {
  save("a.otg", "x:1");
  scratch_.write("games/a.otg", "Rules: ashton\ne3-b3");

  EXPECT_TRUE(save("a.otg", "x:2", {{"expected", "x:1"}}).is_null());
  EXPECT_EQ(load("a.otg")["moves"][0]["move"], "e3-b3");
}

TEST_F(Shelf, ListsEachGameOfOtherFilesAndNamesWhatIsWrong) {
  save("a.otg", "x:1");
  scratch_.write("games/.board/a.otg.json", "{");
  scratch_.write("games/two.pgn", "[White \"A\"]\n1. e4-b4 *\n\n[White \"B\"]\n1. e3-e9 *\n");

  EXPECT_EQ(entries().size(), 3);
  EXPECT_EQ(load("a.otg")["rules"], "ashton");
  EXPECT_EQ(load("two.pgn/1")["moves"].size(), 1);
  EXPECT_THAT([&] { load("two.pgn/2"); }, refuses("(e3-e9) is illegal"));
  EXPECT_EQ(library_.remove(Request(R"({"ids": ["two.pgn/1", "a.otg"]})"))["kept"][0], "two.pgn/1");
  EXPECT_EQ(entries().size(), 2);
}

TEST_F(Shelf, NeitherGuessesTheRulesOfAFileNorWritesAGuess) {
  save("a.otg", "x:1", {{"rules_assumed", true}});
  scratch_.write("games/open.txt", "e3-b3");

  EXPECT_THAT(read_bytes(scratch_ / "games/a.otg"), testing::Not(testing::HasSubstr("rules")));
  EXPECT_THAT([&] { load("open.txt"); }, refuses("names no rules"));
}

TEST_F(Shelf, StaysInItsFolderAndWithinItsLimits) {
  for (const char* id : {"../a.otg", "/a.otg", ".board/a.otg", ""}) {
    EXPECT_THAT([&] { save(id, "x:1"); }, refuses("is not the name"));
    EXPECT_THAT([&] { load(id); }, refuses("is not the name"));
  }
  const std::string deep = R"({"id": "a.otg", "revision": "x:1", "draft": )" +
                           std::string(100'000, '[') + std::string(100'000, ']') + "}";
  EXPECT_THAT([&] { library_.save(Request(deep)); }, refuses("nested deeper"));
}

constexpr const char* kGame = "[Variant \"brainking\"]\n1. e3-b3 d1-d3 1-0\n\n";

TEST_F(Shelf, ImportsEachGameOnceButKeepsGamesThatAreAlike) {
  const std::string twice = std::string(kGame) + kGame;

  EXPECT_EQ(take_in(twice)["known"], 0);
  EXPECT_EQ(take_in(twice)["known"], 2);
  EXPECT_EQ(take_in(twice + kGame)["known"], 2);
  EXPECT_EQ(entries().size(), 3);
  EXPECT_EQ(games_played(), 3);
}

TEST_F(Shelf, CountsCopiesOfAGameOnceAndLinesNotAtAll) {
  Json copy = load(take_in(kGame)["first"]);
  copy.update({{"id", "copy.otg"}, {"comment", "Mine."}});
  library_.save(Request(copy.dump()));
  scratch_.write("games/same.pgn", kGame);
  take_in("Rules: brainking\ne3-h3");

  EXPECT_EQ(entries().size(), 3) << "the file's game is listed as the entries that hold it";
  EXPECT_EQ(games_played(), 1);
  EXPECT_EQ(library_.games(Lines::kAll)->size(), 2);
}

TEST_F(Shelf, KnowsAnImportOnlyIfAnEntryHasAllItsNotes) {
  const std::string noted = "[Variant \"brainking\"]\n1. e3-b3 {Bold.} (1. e4-d4) d1-d3 1-0\n";
  Json mine = load(take_in(noted)["first"]);
  library_.remove(Request(json_line({{"ids", Json::array({mine["id"]})}})));
  mine.update({{"id", "mine.otg"}, {"comment", "More."}});
  library_.save(Request(mine.dump()));

  EXPECT_EQ(take_in(noted)["first"], "mine.otg");
  EXPECT_EQ(take_in(kGame)["known"], 1);

  mine["moves"][0]["comment"] = "";
  mine.update({{"expected", mine["revision"]}, {"revision", "x:2"}});
  library_.save(Request(mine.dump()));
  scratch_.write("games/theirs.pgn", noted);
  EXPECT_EQ(entries().size(), 2) << "the file has a comment that the entry lacks";
  std::filesystem::remove(scratch_ / "games/theirs.pgn");
  EXPECT_EQ(take_in(noted)["known"], 0);
}

TEST_F(Shelf, CountsNoReviewOfOnlyTheFirstMoves) {
  take_in("[Variant \"brainking\"]\n1. e3-b3 {tablut review: a proven draw.} d1-d3 1-0");

  EXPECT_FALSE(entries()[0].contains("showing"));
}

TEST_F(Shelf, ListsByItsIdAloneWhatTheAskerHasAlready) {
  save("a.otg", "x:1");
  const std::int64_t serial = Json::parse(library_.list())["serial"];
  save("b.otg", "x:1");

  const Json listed = Json::parse(library_.list(serial))["entries"];

  EXPECT_EQ(std::ranges::count(listed, Json("a.otg")), 1);
  EXPECT_EQ(std::ranges::count_if(listed, &Json::is_object), 1);
  EXPECT_TRUE(Json::parse(Library(scratch_ / "games", {}).list(serial))["entries"][1].is_object());
}

TEST_F(Shelf, FinishesAnImportThatWasWholeAndDropsOneThatWasNot) {
  take_in(kGame);
  for (const char* stage : {"coming", "come"}) {
    std::filesystem::create_directory(scratch_ / fmt::format("games/.board/{}", stage));
    scratch_.write(fmt::format("games/.board/{0}/{0}.otg", stage), "Rules: ashton\ne3-b3");
  }

  EXPECT_EQ(entries().size(), 2);
  EXPECT_EQ(load("come.otg")["rules"], "ashton");
}

TEST_F(Shelf, LetsOnlyOneOfTwoServersReplaceARevision) {
  Library other(scratch_ / "games", {});
  std::string standing = save("a.otg", "x:0");
  for (int round = 1; round <= 20; ++round) {
    const auto saved_by = [&](Library& library, char author) {
      Json entry = library.load(Request(R"({"id": "a.otg"})"));
      entry.update({{"revision", fmt::format("{}:{}", author, round)}, {"expected", standing}});
      return library.save(Request(entry.dump()))["revision"].get<std::string>();
    };
    auto theirs = std::async(std::launch::async, saved_by, std::ref(other), 'y');
    const std::string ours = saved_by(library_, 'x');
    ASSERT_EQ(theirs.get(), ours);
    standing = ours;
  }
}

TEST_F(Shelf, FindsTheGameAsPlayedInAnEntryOfVersionOne) {
  const auto line = [](const char* move, const char* comment, const Json& variations) {
    return Json::array({{{"move", move}, {"comment", comment}, {"variations", variations}}});
  };
  const Json played = line("e3-b3", "The game ended here: Black wins.", Json::array());
  save("a.otg", "x:1",
       {{"moves", line("e3-h3", "", Json::array({played}))},
        {"result", "black"},
        {"continued", true}});

  EXPECT_EQ(load("a.otg")["played"], Json::array({"e3-b3"}));
  EXPECT_EQ(entries()[0]["opening"], "e3-b3");
}

TEST(StoredLibraries, OfEachVersionOpenWhole) {
  for (const char* folder : {"library-v1", "library-v2"}) {
    Library library(data_file(folder), {});

    const Json entry = library.load(Request(R"({"id": "game.otg"})"));

    EXPECT_EQ(entry["moves"].size(), 7);
    EXPECT_EQ(entry["played"].size(), 7);
    EXPECT_FALSE(entry["revision"].is_null());
    EXPECT_EQ(entry["reviews"][0]["report"]["moves"][5]["fault"], "blunder");
    EXPECT_EQ(Json::parse(library.list())["entries"][0]["showing"]["black"]["moves"], 3);
  }
}

}  // namespace
}  // namespace tablut
