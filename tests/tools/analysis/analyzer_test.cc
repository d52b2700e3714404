#include "tools/analysis/analyzer.h"

#include <gmock/gmock.h>
#include <malloc.h>

#include <fstream>

#include "core/base/text.h"
#include "core/game_text.h"
#include "core/notation.h"
#include "core/tactics.h"
#include "tests/support/fake_evaluators.h"
#include "tests/support/games.h"
#include "tests/support/refusal.h"
#include "tools/analysis/analysis_json.h"
#include "tools/analysis/levels.h"
#include "tools/analysis/wording.h"

namespace tablut {
namespace {

class Analyzing : public testing::Test {
 protected:
  std::shared_ptr<FakeEvaluator> evaluator = std::make_shared<FakeEvaluator>(count_material);
  Analyzer analyzer{evaluator, {.memory_mib = 256}};
  Game game{brainking()};
};

TEST_F(Analyzing, KeepsItsTreeWhenTheGameGoesOn) {
  const MoveAnalysis best = analyzer.analyze(game, {.visits = 3000}).moves.front();
  ASSERT_GT(best.visits, 50);
  game.play(best.move);
  evaluator->queries = 0;

  EXPECT_EQ(analyzer.analyze(game, {.visits = 1}).visits, best.visits);
  EXPECT_EQ(evaluator->queries, 0);
}

TEST_F(Analyzing, SeveralLinesShareTheVisitsAndAreRankedByScore) {
  Analyzer stubborn(
      std::make_shared<FakeEvaluator>(
          count_material, [](Move legal) { return legal == move("d1-d3") ? 20.0F : 0.0F; }),
      {});
  game.play(move("e3-b3"));
  const Analysis analysis =
      stubborn.analyze(game, {.visits = 4000}, {.most_moves = 4}, {.lines = 4});

  ASSERT_EQ(analysis.moves.size(), 4);
  for (const MoveAnalysis& line : analysis.moves) EXPECT_GT(line.visits, 500);
  EXPECT_TRUE(std::ranges::is_sorted(analysis.moves, {},
                                     [](const MoveAnalysis& line) { return line.chances.white; }));
  EXPECT_EQ(analysis.chances.white, analysis.moves[0].chances.white);
  EXPECT_GT(stubborn.analyze(game, {.visits = 400}).moves[0].visits, 300);
}

TEST_F(Analyzing, MirrorImagesAreOneLine) {
  const Analysis analysis = analyzer.analyze(game, {.visits = 1}, {}, {.bare = true});

  ASSERT_EQ(analysis.moves.size(), 7);
  for (const MoveAnalysis& line : analysis.moves) {
    EXPECT_EQ(line.twins.size(), 7);
    EXPECT_NEAR(line.prior, 1.0 / 7, 1e-4);
  }
}

TEST_F(Analyzing, KeepsToItsScope) {
  const auto moves_in = [&](const Game& from, const Scope& scope) {
    std::vector<Move> moves;
    for (const MoveAnalysis& line : analyzer.analyze(from, {.visits = 300}, {}, scope).moves) {
      moves.push_back(line.move);
      moves.insert(moves.end(), line.twins.begin(), line.twins.end());
    }
    return moves;
  };
  const Game escape = game_from(brainking(), "/9/9/2t6/2Kt5/2t6/9/9/9/8t/ w");

  EXPECT_THAT(moves_in(game, {.only = {move("e3-b3"), move("e3-h3"), move("e4-d4")}}),
              testing::UnorderedElementsAre(move("e3-b3"), move("e3-h3"), move("e4-d4")));
  EXPECT_EQ(moves_in(game, {.avoided = {move("e3-b3")}}).size(), 48);
  EXPECT_THAT(moves_in(escape, {.avoided = {move("c4-a4")}}), testing::ElementsAre(move("c4-b4")));
  EXPECT_EQ(moves_in(escape, {}).front(), move("c4-a4"));
  EXPECT_THAT([&] { moves_in(game, {.only = {move("e5-e6")}}); },
              refuses("e5-e6 is illegal: e6 is occupied"));
  EXPECT_THAT([&] { moves_in(escape, {.avoided = {move("c4-a4"), move("c4-b4")}}); },
              refuses("no move is left"));
}

TEST_F(Analyzing, TheBareNetworkProvesNothing) {
  const Game escape = game_from(brainking(), "/9/9/2t6/2Kt5/2t6/9/9/9/8t/ w");
  const Analysis analysis = analyzer.analyze(escape, {.visits = 1}, {}, {.bare = true});

  EXPECT_EQ(analysis.proof, std::nullopt);
  EXPECT_EQ(analysis.chances.white, count_material(escape.position()));
}

TEST_F(Analyzing, CallsALengthExactOnlyIfNoWinIsQuicker) {
  int exact = 0;
  for_random_positions(30, [&](Game& position) {
    Analyzer quick(evaluator, {.memory_mib = 16});
    const Analysis analysis = quick.analyze(position, {.visits = 20});
    if (!analysis.proof || analysis.proof->result == Result::kDraw) return;
    EXPECT_EQ(contains(describe(analysis), "at most"), !analysis.exact);
    if (!analysis.exact) return;
    ++exact;
    const Side winner = analysis.proof->result == Result::kWhite ? Side::kWhite : Side::kBlack;
    EXPECT_EQ(prove_win(position, winner, analysis.proof->plies), analysis.proof);
  });
  EXPECT_GT(exact, 20);
  EXPECT_EQ(describe(Verdict{{}, Proof{Result::kWhite, 21}}), "White wins in at most 21 plies");
}

TEST_F(Analyzing, ItsVerdictFallsWhileNothingIsCaptured) {
  const auto whites_chance = [](const Variant& rules, int quiet_plies) {
    Game shuffled(rules);
    while (shuffled.plies() < quiet_plies) play_move_list(shuffled, "e3-d3 d1-c1 d3-e3 c1-d1");
    Analyzer sure(std::make_shared<FakeEvaluator>([](const Position&) { return 0.98F; }), {});
    return sure.analyze(shuffled, {.visits = 1}).chances;
  };
  const Variant drawn(load_rules("brainking with repetition_count=10000"));

  EXPECT_NEAR(whites_chance(drawn, 40).white, 0.98, 1e-5);
  EXPECT_NEAR(whites_chance(drawn, 100).white, 0.49, 1e-3);
  EXPECT_GT(whites_chance(drawn, 600).draw, 0.99);
  EXPECT_GT(whites_chance(variant("saami", {"repetition_count=10000"}), 600).black, 0.99);
}

TEST_F(Analyzing, GoingBackAsksTheNetworkLittle) {
  const Json first = analysis_json(game, analyzer.analyze(game, {.visits = 500}));
  game.play(move("e3-b3"));
  analyzer.analyze(game, {.visits = 500});
  game.undo();
  evaluator->queries = 0;

  EXPECT_EQ(analysis_json(game, analyzer.analyze(game, {.visits = 500})), first);
  EXPECT_LT(evaluator->queries, 50);
}

TEST_F(Analyzing, ReportsFromTheFirstEvaluationUntilItIsCancelled) {
  std::vector<std::uint32_t> reported;
  const auto report = [&](const Analysis& so_far) {
    EXPECT_EQ(so_far.stopped, std::nullopt);
    reported.push_back(so_far.visits);
  };

  const Analysis analysis = analyzer.analyze(
      game, {.visits = 1'000'000},
      {.keep_going = [&] { return reported.size() < 3; }, .report = report, .period = {}});

  EXPECT_THAT(reported, testing::ElementsAre(1, 2, 3));
  EXPECT_EQ(analysis.stopped, Stop::kCancelled);
}

TEST_F(Analyzing, WithNoTimeItStillGivesAMove) {
  const Analysis analysis = analyzer.analyze(game, {.time = std::chrono::milliseconds(0)});

  EXPECT_EQ(analysis.stopped, Stop::kTime);
  EXPECT_EQ(analysis.moves.size() + analysis.unsearched.size(), 7);
}

TEST_F(Analyzing, TasksShareBatchesAndGetTheAnswersThatTheyWouldAlone) {
  Random random(5);
  std::vector<Game> games;
  std::vector<Json> answers(30);
  for (std::size_t i = 0; i < answers.size(); ++i) {
    games.push_back(random_game(brainking(), random));
    analyzer.add(
        {.game = games[i],
         .effort = {.visits = 300},
         .watcher = {},
         .done = [&, i](const auto& found) { answers[i] = analysis_json(games[i], *found); }});
  }
  analyzer.finish();

  EXPECT_GT(evaluator->largest_batch, 32);
  for (std::size_t i = 0; i < games.size(); ++i) {
    Analyzer alone(evaluator, {.memory_mib = 16});
    EXPECT_EQ(answers[i], analysis_json(games[i], alone.analyze(games[i], {.visits = 300})));
  }
}

TEST_F(Analyzing, AFailingNetworkLeavesItUsable) {
  int answers = 0;
  Analyzer shaky(std::make_shared<FakeEvaluator>([&](const Position&) {
                   if (++answers == 50) throw std::runtime_error("not a number");
                   return 0.5F;
                 }),
                 {.memory_mib = 16});

  EXPECT_THROW(shaky.analyze(game, {.visits = 100}), std::runtime_error);
  EXPECT_EQ(shaky.analyze(game, {.visits = 100}).visits, 100);
}

TEST_F(Analyzing, FindsEveryTacticWhateverTheNetworkThinks) {
  for (const std::vector<std::string>& row : read_table("tactics.tsv")) {
    const Analysis analysis = analyzer.analyze(game_from(brainking(), row[0]), {.visits = 800});
    ASSERT_TRUE(analysis.proof) << row[0];
    EXPECT_EQ(analysis.proof->plies, std::stoi(row[1]));
    EXPECT_THAT(split(row[2]), testing::Contains(to_string(analysis.moves.front().move)));
  }
}

/// A line of /proc/self/status, in KiB.
int memory_figure(const std::string& name) {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word && word != name;) {
  }
  int kib = 0;
  status >> kib;
  return kib;
}

TEST_F(Analyzing, ThePeakOfItsMemoryStaysUnderTheCap) {
#ifdef TABLUT_SANITIZED
  GTEST_SKIP() << "a sanitizer keeps freed memory back";
#endif
  constexpr int kCapMib = 64;
  // As the programs do: freed blocks then stay in the process.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 256 << 20);
  const int before = memory_figure("VmHWM:");
  const Move liked = move("e3-d3");
  // Nearly the whole tree lies under one move, so that nearly all of it is kept.
  Analyzer capped(std::make_shared<FakeEvaluator>(
                      count_material, [=](Move legal) { return legal == liked ? 20.0F : 0.0F; }),
                  {.memory_mib = kCapMib});

  for (int ply = 0; ply < 3; ++ply) {
    // Unpruned, so many visits would take more than the whole cap.
    const Analysis analysis = capped.analyze(game, {.visits = 300'000});
    EXPECT_GE(analysis.visits, 300'000);
    game.play(analysis.moves.front().move);
  }

  EXPECT_LT(memory_figure("VmHWM:") - before, kCapMib * 1024);
}

TEST(Levels, NoneMissesAWinAtOnceOrLosesAtOnceWithoutNeed) {
  Random random(1);
  for_random_positions(40, [&](Game& game) {
    Analyzer analyzer(std::make_shared<FakeEvaluator>(), {.memory_mib = 16});
    const Move chosen = choose_move(analyzer, game, kLevels[game.plies() % 4], random);
    EXPECT_EQ(loses_at_once(game, chosen), every_move_loses_at_once(game)) << game.position();
    Game after = game;
    after.play_checked(chosen);
    EXPECT_EQ(wins_within(after, game.mover(), 0), wins_at_once(game)) << game.position();
  });
}

TEST(Levels, HigherOnesStrayLessFromTheBestMove) {
  Game game(brainking());
  game.play(move("e3-b3"));
  const Move liked = move("d1-d3");
  Analyzer analyzer(
      std::make_shared<FakeEvaluator>([](const Position&) { return 0.5F; },
                                      [=](Move legal) { return legal == liked ? 5.0F : 0.0F; }),
      {.memory_mib = 16});
  Random random(1);
  int fewer = 0;
  for (const Level& level : std::span(kLevels).first(3)) {
    int chosen = 0;
    for (int i = 0; i < 200; ++i) {
      chosen += choose_move(analyzer, game, level, random) == liked ? 1 : 0;
    }
    EXPECT_GT(chosen, std::exchange(fewer, chosen)) << level.name;
  }
}

}  // namespace
}  // namespace tablut
