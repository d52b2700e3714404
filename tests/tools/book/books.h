#pragma once

#include <memory>

#include "tests/support/fake_evaluators.h"
#include "tests/support/games.h"
#include "tests/support/scratch.h"
#include "tools/book/keeper.h"

namespace tablut {

inline BookTools fake_tools(int threads = 1) {
  return {.evaluator = std::make_shared<FakeEvaluator>(count_material),
          .threads = threads,
          .memory_mib = 128};
}

/// Until the work is complete, or so many jobs are done.
inline KeeperNews work_on(Book& book, Planner& planner, const Game& game, std::int64_t jobs,
                          int threads = 1) {
  MemoryQueue queue;
  return keep_book(book, planner, game, queue, fake_tools(threads),
                   [=](const KeeperNews& news) { return news.jobs < jobs; });
}

/// Those of the file, with White to move.
inline std::vector<Game> white_wins(std::string_view table) {
  std::vector<Game> games;
  for (const std::vector<std::string>& row : read_table(table)) {
    Game game = game_from(brainking(), row[0]);
    if (game.mover() == Side::kWhite && std::stoi(row[1]) >= 5) games.push_back(std::move(game));
  }
  return games;
}

}  // namespace tablut
