#include "tools/book/keeper.h"

#include <gmock/gmock.h>

#include <thread>

#include "core/tactics.h"
#include "tests/support/refusal.h"
#include "tests/tools/book/books.h"
#include "tools/book/audit.h"
#include "tools/book/grower.h"
#include "tools/book/job_folder.h"
#include "tools/book/proof_planner.h"
#include "tools/book/reading.h"

namespace tablut {
namespace {

Audit audit_of(const Book& book, const Game& game) {
  return audit_proof(book, game, fake_tools(2), [](auto...) {});
}

TEST(BookKeeper, GrowsUnderRandomRulesAndClaimsOnlyWinsThatHold) {
  const Scratch scratch;
  int proofs = 0;
  for (int seed = 0; seed < 12; ++seed) {
    Random random(seed);
    const Variant variant(random_rules(random));
    const Game game = random_game(variant, random);
    Book book = Book::open(scratch / std::to_string(seed), variant.rules());
    Grower grower(book, 50);
    const KeeperNews news = work_on(book, grower, game, 6, 2);

    const Entry entry = book.find(game).value();
    EXPECT_EQ(news.is_proved, entry.proof.has_value());
    EXPECT_GE(book.size(), news.jobs);
    if (!entry.proof) continue;
    ++proofs;
    Game copy = game;
    EXPECT_TRUE(entry.proof->plies > 3 ||
                wins_within(copy, entry.proof->winner(), entry.proof->plies));
    EXPECT_EQ(audit_of(book, game).fault, "");
  }
  EXPECT_GT(proofs, 1);
  EXPECT_LT(proofs, 12);
}

TEST(BookKeeper, TellsOfAProofThatComesInAfterItWasStopped) {
  const Scratch scratch;
  Book book = Book::open(scratch / "book", Rules());
  const Game game = white_wins("tactics.tsv").front();
  Grower grower(book, 50);
  MemoryQueue queue;
  Entry news;
  news.proof = {Result::kWhite, 9};
  queue.finish({{BookJob::Kind::kAnalyse, game, 50}, news});

  EXPECT_TRUE(keep_book(book, grower, game, queue, fake_tools(), [](const KeeperNews&) {
                return false;
              }).is_proved);
}

TEST(BookKeeper, GoesOnWhereItStopped) {
  const Scratch scratch;
  std::int64_t jobs = 0;
  for (int stint = 0; stint < 3; ++stint) {
    Book book = Book::open(scratch / "book", Rules());
    Grower grower(book, 30);
    jobs += work_on(book, grower, Game(brainking()), 5).jobs;
    EXPECT_EQ(book.size(), jobs);
  }
}

TEST(BookKeeper, ProvesInPiecesWhatNoOneJobCan) {
  const Scratch scratch;
  FakeEvaluator evaluator(count_material);
  int in_pieces = 0;
  for (int number = 0; const Game& game : white_wins("tactics.tsv")) {
    if (in_pieces == 2) break;
    Book book = Book::open(scratch / std::to_string(++number), Rules());
    ProofPlanner planner(book, Guide(evaluator), 12);
    work_on(book, planner, game, 30, 2);
    if (!book.find(game).value().proof || book.size() == 1) continue;
    ++in_pieces;
    const Audit audit = audit_of(book, game);
    EXPECT_EQ(audit.fault, "");
    EXPECT_GT(audit.positions, 2);
  }
  EXPECT_EQ(in_pieces, 2);
}

TEST(BookKeeper, ALargerJobTriesAgainWhereASmallOneFailed) {
  const Scratch scratch;
  FakeEvaluator evaluator(count_material);
  Book book = Book::open(scratch / "book", Rules());
  const Game game = game_from(brainking(), "/4t4/4t4/4T4/2t2T3/1t1t2T1t/3TK1t2/6T2/t2T1T3/4tt3/ w");
  ProofPlanner hasty(book, Guide(evaluator), 1);
  ProofPlanner patient(book, Guide(evaluator), 100'000);

  EXPECT_TRUE(work_on(book, hasty, game, 10).is_stuck);
  EXPECT_EQ(book.find(game).value().proof, std::nullopt);
  work_on(book, patient, game, 10);
  EXPECT_NE(book.find(game).value().proof, std::nullopt);
}

/// Black's moves from the left and from the right are mirror images, but the history tells them
/// apart.
constexpr const char* kMirrored = "/9/1T1TTT1T1/t1K3t2/4T4/9/9/9/4t4/9/ b";

TEST(BookKeeper, AProofThatARepetitionSpoilsOnOneSideFailsItsCheck) {
  const Scratch scratch;
  FakeEvaluator evaluator(count_material);
  const Variant limited = variant("brainking", {"max_plies=12"});
  const Game game =
      game_from(limited, kMirrored, "g3-i3 c3-e3 i3-g3 e3-c3 g3-h3 c3-d3 h3-i3 d3-e3");
  Book book = Book::open(scratch / "book", limited.rules());
  ProofPlanner planner(book, Guide(evaluator), 2000);
  work_on(book, planner, game, 200);

  ASSERT_NE(book.find(game).value().proof, std::nullopt);
  EXPECT_EQ(audit_of(book, game).proof, std::nullopt);
  EXPECT_EQ(analysis_in(book, game).value().proof, std::nullopt);
}

TEST(BookKeeper, AProvedMoveThatWouldNowRepeatIsNoAnswer) {
  const Scratch scratch;
  const Game game = game_from(brainking(), kMirrored, "g3-i3 c3-e3 i3-g3 e3-c3 g3-i3 c3-e3 i3-g3");
  Book book = Book::open(scratch / "book", Rules());
  Grower grower(book, 500);
  work_on(book, grower, Game(brainking(), game.position()), 1);

  const Analysis kept = analysis_in(book, game).value();
  ASSERT_EQ(book.find(game).value().winning_move, move("e3-c3"));
  EXPECT_FALSE(spares_a_search(kept, 1, {}));
  EXPECT_FALSE(has_best_move(kept, Side::kWhite));
}

TEST(BookKeeper, AClaimThatIsFalseFailsItsCheck) {
  const Scratch scratch;
  Book book = Book::open(scratch / "book", Rules());
  const Game game = white_wins("tactics.tsv").front();
  Entry lie;
  lie.proof = {Result::kBlack, 4};
  book.put(game, lie);

  EXPECT_EQ(audit_of(book, game).proof, std::nullopt);
  EXPECT_THAT(audit_of(book, Game(brainking())).fault, testing::HasSubstr("no proof"));
}

TEST(BookKeeper, ACheckFollowsNoProofThatIsLongerThanTheOneAboveIt) {
  const Scratch scratch;
  Book book = Book::open(scratch / "book", Rules());
  const Game game = game_from(brainking(), kMirrored, "g3-i3 c3-e3 i3-g3");
  Grower grower(book, 500);
  work_on(book, grower, game, 1);
  Game after = game;
  after.play(book.find(game).value().winning_move.value());
  Entry later;
  later.proof = {Result::kWhite, 40};
  book.put(after, later);
  later.proof = {Result::kWhite, 39};
  for (const Move reply : after.legal_moves())
    with_move(after, reply, [&] { book.put(after, later); });

  const Audit audit = audit_of(book, game);

  EXPECT_EQ(audit.fault, "");
  EXPECT_EQ(audit.positions, 1);
}

TEST(BookKeeper, SharesItsJobsThroughAFolder) {
  const Scratch scratch;
  const std::string path = scratch / "book";
  Book book = Book::open(path, Rules());
  JobFolder::prepare(path, Rules());
  JobFolder keepers(path, brainking(), ignore_warning);
  JobFolder others(path, brainking(), ignore_warning);
  const BookTools tools = fake_tools();
  const std::jthread elsewhere([&](const std::stop_token& stop) {
    serve_jobs(others, tools, [&](const auto& /*all_is_well*/) {
      while (!stop.stop_requested()) std::this_thread::sleep_for(std::chrono::milliseconds(5));
    });
  });
  BookTools no_threads = tools;
  no_threads.threads = 0;
  Grower grower(book, 30);

  const KeeperNews news = keep_book(book, grower, Game(brainking()), keepers, no_threads,
                                    [](const KeeperNews& so_far) { return so_far.jobs < 8; });

  EXPECT_GE(news.jobs, 8);
  EXPECT_EQ(book.size(), news.jobs);
}

TEST(BookKeeper, TakesOverNoOtherFolder) {
  const Scratch scratch;
  std::filesystem::create_directory(scratch / "book.jobs");
  const std::string mine = scratch.write("book.jobs/cv.txt", "mine");

  EXPECT_THAT([&] { JobFolder::prepare(scratch / "book", Rules()); },
              refuses("not a book's folder"));
  EXPECT_EQ(read_bytes(mine), "mine");
}

}  // namespace
}  // namespace tablut
