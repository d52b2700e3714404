#include "tools/engine/progress_file.h"

#include <gmock/gmock.h>

#include <filesystem>

#include "core/base/publish.h"
#include "tests/mcts/solver/solutions.h"
#include "tests/support/fake_evaluators.h"
#include "tests/support/games.h"
#include "tests/support/scratch.h"

namespace tablut {
namespace {

class ProgressFiles : public testing::Test {
 protected:
  Solution go_on(const Game& game, std::int64_t nodes, std::optional<int> max_plies = {}) {
    ProgressFile file(path_);
    return solve(game, evaluator_,
                 {.max_plies = max_plies, .limits = {.nodes = nodes}, .progress = &file});
  }

  FakeEvaluator evaluator_;
  Scratch scratch_;
  std::string path_ = scratch_ / "search.h5";
};

TEST_F(ProgressFiles, ShortStintsProveWhatNoneCouldAlone) {
  constexpr std::int64_t kStint = 20'000;
  int needed_several = 0;
  for (const std::vector<std::string>& row : read_table("long-wins.tsv")) {
    const Game game = game_from(brainking(), row[0]);
    std::filesystem::remove(path_);
    Solution solution = go_on(game, kStint);
    if (solution.proof) continue;
    for (int stint = 0; stint < 12 && !solution.proof; ++stint) {
      const int known = solution.at_least;
      solution = go_on(game, kStint);
      EXPECT_GE(solution.at_least, known);
    }
    if (!solution.proof) continue;
    ++needed_several;
    expect_sound(game, solution);
    EXPECT_EQ(go_on(game, 1).proof, solution.proof);
  }
  EXPECT_GT(needed_several, 2);
}

TEST_F(ProgressFiles, AnExactAnswerIsTheSameInStints) {
  const auto rows = read_table("tactics.tsv");
  for (std::size_t i = 0; i < rows.size(); i += 10) {
    const Game game = game_from(brainking(), rows[i][0]);
    const int plies = std::stoi(rows[i][1]);
    std::filesystem::remove(path_);
    Solution solution;
    for (std::int64_t nodes = 100; !solution.quickest; nodes *= 2)
      solution = go_on(game, nodes, plies + 2);

    EXPECT_EQ(win_of(solution), Win({game.mover(), plies})) << rows[i][0];
    EXPECT_EQ(go_on(game, 1, plies - 1).proof, std::nullopt);
    EXPECT_EQ(go_on(game, 1).proof, solution.proof) << "the narrower search must not lose it";
  }
}

TEST_F(ProgressFiles, IsSavedDuringTheSearchWhenItIsTime) {
  bool seen = false;
  const auto keep_going = [&] { return !(seen = std::filesystem::exists(path_)); };
  ProgressFile file(path_);
  solve(Game(brainking()), evaluator_,
        {.limits = {.nodes = 1'000'000, .keep_going = keep_going},
         .progress = &file,
         .time_to_save = [] { return true; }});

  EXPECT_TRUE(seen);
}

TEST_F(ProgressFiles, AFileThatAppearsMeanwhileStaysAndTheSearchGoesBesideIt) {
  const auto keep_going = [&] { return !scratch_.write("search.h5", "my notes").empty(); };
  ProgressFile file(path_);
  const Solution first =
      solve(Game(brainking()), evaluator_,
            {.limits = {.nodes = 20'000, .keep_going = keep_going}, .progress = &file});

  EXPECT_EQ(read_bytes(path_), "my notes");
  path_ += ".2";
  EXPECT_EQ(go_on(Game(brainking()), 1).at_least, first.at_least);
}

TEST_F(ProgressFiles, WhatKilledSavesLeftIsClearedAway) {
  const std::string killed = scratch_.write(unfinished_name("search.h5").string(), "half");
  const std::string notes = scratch_.write("search.h5.notes.tmp", "mine");

  go_on(Game(brainking()), 1);

  EXPECT_FALSE(std::filesystem::exists(killed));
  EXPECT_TRUE(std::filesystem::exists(notes));
}

TEST_F(ProgressFiles, AnotherFileIsRefusedAndLeftAsItIs) {
  const Game game(brainking());
  go_on(game, 5000);
  const std::string whole = read_bytes(path_);
  const Variant ashton = variant("ashton");
  const Game later = game_from(brainking(), to_string(usual_layout()), "e3-d3 a4-a3 d3-e3 a3-a4");

  EXPECT_THAT([&] { go_on(Game(ashton), 1); }, refuses("under brainking, not ashton"));
  EXPECT_THAT([&] { go_on(later, 1); }, refuses("other moves"));
  EXPECT_EQ(read_bytes(path_), whole);
  for (const std::string& bytes : {whole.substr(0, whole.size() / 2), std::string("my notes")}) {
    path_ = scratch_.write("other", bytes);
    EXPECT_THAT([&] { go_on(game, 1); }, refuses("other"));
    EXPECT_EQ(read_bytes(path_), bytes);
  }
}

TEST_F(ProgressFiles, VersionOneGoesOn) {
  std::filesystem::copy_file(data_file("solver-progress-v1.h5"), path_);
  const Game game = game_from(brainking(), "/4t3t/2t6/2T2t3/1t2t4/2tTKt3/3tt3t/5t2T/7T1/4t4/ b");

  const Solution stored = go_on(game, 1);
  const Solution exact = go_on(game, 1'000'000, 9);

  EXPECT_EQ(win_of(stored), Win({Side::kBlack, 9}));
  EXPECT_EQ(stored.at_least, 5);
  EXPECT_EQ(win_of(exact), Win({Side::kBlack, 7}));
  expect_sound(game, stored);
  expect_sound(game, exact);
}

TEST_F(ProgressFiles, VersionTwoKeepsItsZones) {
  std::filesystem::copy_file(data_file("solver-progress-v2.h5"), path_);
  const Game game = game_from(brainking(), "/t8/9/4t4/1t1tT1t2/2tt3t1/2T6/1tK1t4/2Tt5/t2T5/ w");

  const Solution stored = go_on(game, 1);

  EXPECT_FALSE(stored.proof.value().zones.empty());
  expect_sound(game, stored);
}

}  // namespace
}  // namespace tablut
