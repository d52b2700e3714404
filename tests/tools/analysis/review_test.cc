#include "tools/analysis/review.h"

#include <gmock/gmock.h>

#include "core/notation.h"
#include "core/tactics.h"
#include "tests/support/fake_evaluators.h"
#include "tests/support/games.h"
#include "tests/tools/records/reading.h"
#include "tools/analysis/analysis_json.h"
#include "tools/analysis/annotation.h"
#include "tools/records/otg.h"
#include "tools/records/pgn.h"

namespace tablut {
namespace {

using testing::HasSubstr;

Review review_of(const Game& game, std::uint32_t visits, const ReviewWatcher& watcher = {}) {
  Analyzer analyzer(std::make_shared<FakeEvaluator>(count_material), {.memory_mib = 64});
  return review_game(analyzer, game, {.visits = visits}, watcher);
}

/// Black's second move lets the king out.
Game lost_game() {
  return game_from(brainking(), to_string(usual_layout()),
                   "e4-b4 a6-a7 e3-b3 a7-a8 e5-e3 a8-a9 e3-i3");
}

TEST(Review, FindsWhereTheGameWasLost) {
  const Review review = review_of(lost_game(), 300);

  ASSERT_TRUE(review.complete);
  ASSERT_EQ(review.moves.size(), 7);
  const MoveReview* turn = review.turning_point();
  ASSERT_NE(turn, nullptr);
  EXPECT_EQ(turn->ply, 6);
  EXPECT_EQ(turn->fault(), Fault::kBlunder);
  EXPECT_EQ(turn->played.proof, (Proof{Result::kWhite, 2}));
  EXPECT_EQ(rank_of(turn->best.move().to()), 2) << "it blocks the third rank";
  EXPECT_EQ(review.summary(Side::kBlack).faults[2], 1);
}

TEST(Review, InheritedPliesAreLeftOutAndTheRestIsJudgedAlike) {
  const Review whole = review_of(lost_game(), 300);
  for (int inherited = 1; inherited <= 8; ++inherited) {
    const Review review = review_of(lost_game(), 300, {.inherited = inherited});

    EXPECT_TRUE(review.complete);
    ASSERT_EQ(review.moves.size(), std::max(0, 7 - inherited));
    for (const MoveReview& move : review.moves)
      EXPECT_EQ(move.loss(), whole.moves[move.ply - 1].loss());
  }
}

TEST(Review, APartOfItNamesNoTurningPointThatEarlierMovesMightChange) {
  const auto choice = [](float white) {
    return Choice{{{.white = white, .draw = 0, .black = 1 - white}, std::nullopt}, {move("e3-b3")}};
  };
  Review review;
  review.moves.push_back(
      {.ply = 9, .mover = Side::kWhite, .played = choice(0), .best = choice(0.3F)});

  EXPECT_EQ(review.turning_point(), nullptr);
  review.complete = true;
  EXPECT_EQ(review.turning_point(), &review.moves.front());
}

/// Plays out the line, and returns how many proofs were short enough to check.
int check_choice(Game game, const Choice& choice) {
  Game line = game;
  for (const Move next : choice.line) line.play_checked(next);
  if (!choice.proof || choice.proof->result == Result::kDraw || choice.proof->plies > 4) return 0;
  game.play(choice.move());
  const Side winner = choice.proof->result == Result::kWhite ? Side::kWhite : Side::kBlack;
  EXPECT_TRUE(wins_within(game, winner, choice.proof->plies - 1)) << game.position();
  return 1;
}

TEST(Review, EverySwingIsSomeMovesLossAndEveryProofIsTrue) {
  Random random(3);
  int proofs = 0;
  for (int round = 0; round < 60; ++round) {
    const Variant rules(random_rules(random));
    Game game = random_game(rules, random);
    while (!game.over() && game.plies() < 14) game.play(restless_move(game, random));

    const Review review = review_of(game, 1 + round);

    ASSERT_EQ(review.moves.size(), game.plies());
    for (int ply = game.plies() - 1; ply >= 0; --ply) {
      const MoveReview& entry = review.moves[ply];
      ASSERT_EQ(entry.played.move(), game.move_at(ply));
      game.undo();
      if (entry.best.move() == entry.played.move()) {
        EXPECT_EQ(entry.loss(), 0);
      }
      if (ply > 0 && !review.moves[ply - 1].played.proof) {
        EXPECT_EQ(review.moves[ply - 1].played.chances.white, entry.best.chances.white);
      }
      proofs += check_choice(game, entry.played) + check_choice(game, entry.best);
    }
  }
  EXPECT_GT(proofs, 100);
}

TEST(Review, WhenCancelledItHasTheLastMovesAsTheWholeReviewHasThem) {
  Game game(brainking());
  Random random(2);
  while (game.plies() < 30) game.play(random_element(random, moves_that_mind_the_king(game)));
  std::size_t reported = 0;

  const Review part = review_of(game, 50,
                                {.keep_going = [&] { return reported < 3; },
                                 .report = [&](const Review& r) { reported = r.moves.size(); }});

  EXPECT_FALSE(part.complete);
  ASSERT_THAT(part.moves.size(), testing::AllOf(testing::Ge(3), testing::Lt(30)));
  const Review whole = review_of(game, 50);
  for (const MoveReview& entry : part.moves) {
    EXPECT_EQ(move_review_json(entry), move_review_json(whole.moves[entry.ply - 1]));
  }
}

TEST(Review, AnnotatingKeepsThePlayersCommentsAndReplacesItsOwn) {
  const Game game = lost_game();
  const Review review = review_of(game, 300);
  RecordedGame record = record_of(game);
  record.moves[5].comment = "I was tired.";

  annotate(record, review);
  const std::string once = to_otg(record, brainking());
  record = parse_record(once);
  annotate(record, review);

  EXPECT_EQ(to_otg(record, brainking()), once);
  EXPECT_THAT(record.moves[5].comment, testing::StartsWith("I was tired.\n"));
  EXPECT_THAT(record.moves[5].comment, HasSubstr("White wins in 2 plies. This blunder"));
  ASSERT_EQ(record.moves[5].variations.size(), 1);
  EXPECT_EQ(record.moves[5].variations[0][0].move, review.moves[5].best.move());
}

TEST(Review, AnnotatingKeepsWordsOnTheLineOfItsOwn) {
  const Review review = review_of(lost_game(), 100);
  RecordedGame record = record_of(lost_game());
  annotate(record, review);
  record.moves[5].comment = "Oh. " + record.moves[5].comment + " This was my fault.";
  record.moves[5].variations[0][1].comment = "Or here.";
  record.moves[0].comment = "tablut review: what is that?";

  annotate(record, review);

  EXPECT_THAT(record.moves[5].comment, testing::StartsWith("Oh. This was my fault.\ntablut"));
  EXPECT_EQ(record.moves[5].variations.at(0).at(1).comment, "Or here.");
  EXPECT_THAT(record.moves[0].comment, testing::StartsWith("tablut review: what is that?\n"));
}

TEST(Review, ComesBackFromEitherFormatAndLeavesTheGameAsItWas) {
  const Review review = review_of(lost_game(), 300);
  RecordedGame plain = record_of(lost_game());
  plain.moves[5].comment = "I was [very] {tired} | &#93;.";
  for (const auto write : {to_otg, to_pgn}) {
    RecordedGame record = plain;
    annotate(record, review);
    record = parse_record(write(record, brainking()));

    const Review back = take_review(record).value();

    EXPECT_EQ(write(record, brainking()), write(plain, brainking()));
    EXPECT_EQ(record.moves[5].comment, plain.moves[5].comment);
    ASSERT_TRUE(back.complete && back.moves.size() == review.moves.size());
    for (std::size_t i = 0; i < back.moves.size(); ++i) {
      EXPECT_EQ(back.moves[i].fault(), review.moves[i].fault());
      EXPECT_EQ(back.moves[i].played.proof, review.moves[i].played.proof);
      EXPECT_NEAR(back.moves[i].loss(), review.moves[i].loss(), i == 0 ? 0.05 : 0.002);
    }
    EXPECT_EQ(back.moves[5].best.line, review.moves[5].best.line);
  }
}

TEST(Review, SaysThatAGameWasLostOnlyIfItWas) {
  Game game = lost_game();
  game.undo();
  const Review review = review_of(game, 300);
  const auto remark_if = [&](Result result) {
    RecordedGame record = record_of(game);
    record.result = result;
    annotate(record, review);
    return record.moves[5].comment;
  };

  EXPECT_THAT(remark_if(Result::kWhite), HasSubstr("was lost here"));
  EXPECT_THAT(remark_if(Result::kDraw), HasSubstr("turning point"));
  EXPECT_THAT(remark_if(Result::kBlack), HasSubstr("turning point"));
}

TEST(Reviews, MarkAWalkIntoAProvenLossHoweverLopsidedTheGame) {
  const Game game = game_from(variant("ashton"), to_string(usual_layout()),
                              "f5-f3 f9-f5 e4-f4 a4-e4 e7-f7 i4-g4 e6-e7 a6-e6 d5-d2 d9-d5");
  Analyzer hopeless(std::make_shared<FakeEvaluator>([](const Position&) { return 0.01F; }), {});
  const Review review = review_game(hopeless, game, {.visits = 300});

  EXPECT_LT(review.moves[8].loss(), kFaultLosses[0]);
  EXPECT_EQ(review.moves[8].fault(), Fault::kMistake);
  EXPECT_EQ(review.summary(Side::kWhite).worst.at(0), 9);
}

}  // namespace
}  // namespace tablut
