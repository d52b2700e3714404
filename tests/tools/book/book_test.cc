#include "tools/book/book.h"

#include <gmock/gmock.h>

#include <filesystem>

#include "core/notation.h"
#include "tests/support/refusal.h"
#include "tests/tools/book/books.h"
#include "tools/analysis/review.h"
#include "tools/book/grower.h"
#include "tools/book/reading.h"
#include "tools/book/repertoire.h"

namespace tablut {
namespace {

class Books : public testing::Test {
 protected:
  static Entry searched(std::string_view best, float white, std::uint32_t visits = 1000) {
    Entry entry;
    entry.visits = visits;
    entry.chances = {.white = white, .draw = 0, .black = 1 - white};
    entry.searched = {{move(best), visits, 0.5F, entry.chances}};
    return entry;
  }
  static Game after(std::string_view moves, const Variant& rules = brainking()) {
    return game_from(rules, to_string(usual_layout()), moves);
  }

  Scratch scratch_;
  std::string path_ = scratch_ / "my.book";
  Book book_ = Book::open(path_, Rules());
};

TEST_F(Books, EveryMirrorImageFindsTheEntryWithItsOwnMoves) {
  Random random(1);
  for (int trial = 0; trial < 30; ++trial) {
    const Game game = random_game(brainking(), random);
    if (symmetries_of(game.position()).size() > 1) continue;
    Entry entry;
    entry.winning_move = random_element(random, game.legal_moves());
    const std::int64_t before = book_.size();
    book_.put(game, entry);
    for (const Symmetry symmetry : Symmetry::all()) {
      const Game image(brainking(), symmetry(game.position()));
      ASSERT_EQ(book_.find(image).value().winning_move, symmetry(*entry.winning_move));
      book_.put(image, *book_.find(image));
    }
    EXPECT_EQ(book_.size(), before + 1);
  }
}

TEST_F(Books, UnderALimitTheCountOfPliesIsPartOfThePosition) {
  const Variant limited = variant("brainking", {"max_plies=40"});
  constexpr const char* kThereAndBack = "e3-d3 a4-a3 d3-e3 a3-a4";

  EXPECT_EQ(book_key(after("")), book_key(after(kThereAndBack)));
  EXPECT_NE(book_key(after("", limited)), book_key(after(kThereAndBack, limited)));
}

TEST_F(Books, DeeperAnalysisCorrectsThePositionsOnItsWayAndAllThatTransposeToIt) {
  Grower grower(book_, 1000);
  grower.record(after("e3-d3 a4-a3"), searched("e7-c7", 0.9F));
  grower.record(after("e7-c7 a4-a3"), searched("e3-d3", 0.9F));
  grower.record(after("e3-d3 a4-a3 e7-c7"), searched("d1-d2", 0.2F));

  for (const char* moves : {"e3-d3 a4-a3", "e7-c7 a4-a3"}) {
    EXPECT_NEAR(analysis_in(book_, after(moves)).value().chances.white,
                sharpened({0.2F, 0, 0.8F}, kStrongPlayPower).white, 1e-3);
  }
}

TEST_F(Books, AShallowerAnalysisReplacesNothing) {
  Grower grower(book_, 1000);
  grower.record(after("e3-d3"), searched("a4-a3", 0.7F, 5000));
  grower.record(after("e3-d3"), searched("a6-a7", 0.1F, 10));

  EXPECT_EQ(analysis_in(book_, after("e3-d3")).value().moves.front().move, move("a4-a3"));
}

TEST_F(Books, TheAnalyzerAsksNoNetworkAboutWhatTheBookKnowsBetter) {
  Grower(book_, 1000).record(after("e3-d3"), searched("a4-a3", 0.7F));
  const auto evaluator = std::make_shared<FakeEvaluator>();
  Analyzer analyzer(evaluator, {.book = std::make_shared<Bookshelf>(Book::read(path_))});

  const Analysis kept = analyzer.analyze(after("e3-d3"), {.visits = 1000});
  EXPECT_EQ(kept.stopped, Stop::kBook);
  EXPECT_EQ(kept.moves.front().move, move("a4-a3"));
  EXPECT_EQ(evaluator->queries, 0);
  EXPECT_EQ(analyzer.analyze(after("e3-d3"), {.visits = 1001}).stopped, Stop::kVisits);
  EXPECT_EQ(analyzer.analyze(after("e3-d3"), {.visits = 9, .uses_book = false}).stopped,
            Stop::kVisits);
  EXPECT_EQ(analyzer.analyze(after("e3-d3"), {.visits = 9}, {}, {.only = {move("a6-a7")}}).stopped,
            Stop::kVisits);
}

TEST_F(Books, AnEnginePlaysAProvedMoveAtOnceAndAnAnalysisListsItFirst) {
  const Game game = after("e3-d3 a4-a3");
  Entry won;
  won.proof = {Result::kWhite, 31};
  won.winning_move = move("g5-g8");
  Grower(book_, 1).record(game, won);
  const auto evaluator = std::make_shared<FakeEvaluator>();
  Analyzer analyzer(evaluator, {.book = std::make_shared<Bookshelf>(Book::read(path_))});

  std::optional<Analysis> played;
  analyzer.add({.game = game,
                .effort = {},
                .watcher = {},
                .done = [&](const auto& answer) { played = answer; },
                .only_wants_a_move = true});
  analyzer.finish();
  EXPECT_EQ(evaluator->queries, 0);
  const Analysis analysed = analyzer.analyze(game, {.visits = 5}, {.most_moves = 2});

  EXPECT_EQ(analysed.moves.size(), 2);
  for (const Analysis& analysis : {played.value(), analysed}) {
    EXPECT_EQ(analysis.proof, won.proof);
    EXPECT_EQ(analysis.moves.front().move, won.winning_move);
  }
}

TEST_F(Books, AReviewBlamesNobodyForMissingAProofTooLongToBeSeen) {
  const auto fault_beside_a_win_in = [&](std::uint16_t plies) {
    Entry won;
    won.proof = {Result::kWhite, plies};
    won.winning_move = move("g5-g8");
    Grower(book_, 1).record(after("e3-d3 a4-a3"), won);
    Analyzer analyzer(std::make_shared<FakeEvaluator>(),
                      {.book = std::make_shared<Bookshelf>(Book::read(path_))});
    return review_game(analyzer, after("e3-d3 a4-a3 e7-c7"), {.visits = 5}).moves.back().fault();
  };

  EXPECT_EQ(fault_beside_a_win_in(31), std::nullopt);
  EXPECT_EQ(fault_beside_a_win_in(29), Fault::kBlunder);
}

TEST_F(Books, AProofIsWithheldWhereItMightRunIntoARepetition) {
  Entry won;
  won.proof = {Result::kWhite, 31};
  won.winning_move = move("e4-d4");
  Grower(book_, 1).record(after(""), won);

  EXPECT_EQ(analysis_in(book_, after("e3-d3 a4-a3 d3-e3 a3-a4")).value().proof, won.proof);
  Grower(book_, 1).record(after("e3-d3 a4-a3"), won);
  EXPECT_EQ(analysis_in(book_, after("e3-d3 a4-a3 d3-e3 a3-a4 e3-d3 a4-a3")).value().proof,
            std::nullopt);
}

TEST_F(Books, ARepertoireHasOneMoveForItsSideAgainstEveryGoodReply) {
  Grower grower(book_, 1000);
  grower.record(after("e3-d3"), searched("a4-a3", 0.5F));
  grower.record(after("e3-d3 a4-a3"), searched("e7-c7", 0.5F));
  grower.record(after("e3-d3 a6-a7"), searched("e7-g7", 0.52F));
  grower.record(after("e3-d3 i4-i3"), searched("e7-b7", 0.8F));

  const RecordedLine line = repertoire(book_, after("e3-d3"), {.side = Side::kWhite}).moves;
  ASSERT_EQ(line.size(), 3);
  EXPECT_EQ(line[2].move, move("e7-c7"));
  ASSERT_EQ(line[1].variations.size(), 1);
  EXPECT_EQ(line[1].variations[0].at(1).move, move("e7-g7"));
  EXPECT_TRUE(
      repertoire(book_, after("e3-d3"), {.side = Side::kBlack}).moves[1].variations.empty());
}

TEST_F(Books, AChangeThatFailsLeavesNothing) {
  const auto fail = [&] {
    book_.put(after(""), searched("e3-d3", 0.5F));
    throw InputError("no");
  };
  EXPECT_THAT([&] { book_.at_once(fail); }, refuses("no"));
  EXPECT_EQ(Book::read(path_).size(), 0);
}

TEST_F(Books, AnotherFileIsRefusedAndLeftAsItIs) {
  const std::string notes = scratch_.write("notes.txt", "my notes, which are no database at all");

  EXPECT_THAT([&] { Book::open(notes, Rules()); }, refuses("notes.txt: not a book"));
  EXPECT_EQ(read_bytes(notes), "my notes, which are no database at all");
  EXPECT_THAT([&] { Book::open(path_, load_rules("saami")); },
              refuses("for brainking, not for saami"));
  EXPECT_THAT([&] { Book::read(scratch_ / "missing"); }, refuses("no such file"));
  EXPECT_FALSE(std::filesystem::exists(scratch_ / "missing"));
}

TEST_F(Books, VersionOneIsRead) {
  std::filesystem::copy_file(data_file("saami-v1.book"), scratch_ / "old.book");
  const Book old = Book::read(scratch_ / "old.book");
  const Analysis kept = analysis_in(old, Game(variant("saami"))).value();

  EXPECT_EQ(old.rules(), load_rules("saami"));
  EXPECT_GE(kept.visits, 1000);
  EXPECT_GT(kept.moves.front().line.size(), 1);
}

}  // namespace
}  // namespace tablut
