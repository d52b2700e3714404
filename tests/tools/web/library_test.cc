#include "tools/web/library.h"

#include <gmock/gmock.h>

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
  Json entries() { return library_.list(Request("{}"))["entries"]; }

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
  EXPECT_THAT([&] { library_.remove(Request(R"({"id": "two.pgn/1"})")); },
              refuses("shares its file"));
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

TEST(StoredLibrary, OfVersionOneOpensWhole) {
  Library library(data_file("library-v1"), {});

  const Json entry = library.load(Request(R"({"id": "game.otg"})"));

  EXPECT_EQ(entry["moves"].size(), 7);
  EXPECT_EQ(entry["reviews"][0]["report"]["moves"][5]["fault"], "blunder");
}

}  // namespace
}  // namespace tablut
