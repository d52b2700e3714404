#include <gmock/gmock.h>

#include <atomic>

#include "core/tactics.h"
#include "tests/support/fake_evaluators.h"
#include "tests/support/games.h"
#include "tools/analysis/analysis_json.h"
#include "tools/analysis/analyzer.h"

namespace tablut {
namespace {

Analyzer analyzer_on(int threads, FakeEvaluator::Value value = count_material) {
  return {std::make_shared<FakeEvaluator>(std::move(value)),
          {.threads = threads, .memory_mib = 64}};
}

TEST(AnalyzerThreads, ShareALongSearchAndEndOnItsVisits) {
  Game game(brainking());
  Analyzer analyzer = analyzer_on(3);
  for (int ply = 0; ply < 2; ++ply) {
    const Analysis analysis = analyzer.analyze(game, {.visits = 12'000});
    EXPECT_EQ(analysis.visits, 12'000);
    game.play(analysis.moves.front().move);
  }
}

TEST(AnalyzerThreads, ChangeNoAnswerOfAShortSearch) {
  const auto answers_on = [](int threads) {
    Analyzer analyzer = analyzer_on(threads);
    Random random(5);
    std::vector<Json> answers(12);
    for (Json& answer : answers) {
      const Game game = random_game(brainking(), random);
      analyzer.add(
          {.game = game,
           .effort = {.visits = 1200},
           .watcher = {.most_moves = 3},
           .done = [&, game](const auto& found) { answer = analysis_json(game, *found); }});
    }
    analyzer.finish();
    return answers;
  };

  EXPECT_EQ(answers_on(3), answers_on(1));
}

TEST(AnalyzerThreads, WorkBesideTheSolver) {
  int proven = 0;
  for (const std::vector<std::string>& row : read_table("long-wins.tsv")) {
    Game game = game_from(brainking(), row[0]);
    const Analysis analysis = analyzer_on(3, [](const Position&) {
                                return 0.99F;
                              }).analyze(game, {.visits = 5000}, {.most_moves = 1});
    if (!analysis.proof) continue;
    for (const Move next : analysis.moves.front().line) game.play_checked(next);
    EXPECT_EQ(game.outcome().value().result, analysis.proof->result) << row[0];
    if (++proven == 3) break;
  }
  EXPECT_EQ(proven, 3);
}

TEST(AnalyzerThreads, AFailureOnAnyOfThemLeavesItUsable) {
  std::atomic<int> answers = 0;
  Analyzer shaky = analyzer_on(3, [&](const Position&) {
    if (++answers == 2000) throw std::runtime_error("not a number");
    return 0.5F;
  });

  EXPECT_THROW(shaky.analyze(Game(brainking()), {.visits = 5000}), std::runtime_error);
  EXPECT_EQ(shaky.analyze(Game(brainking()), {.visits = 5000}).visits, 5000);
}

}  // namespace
}  // namespace tablut
