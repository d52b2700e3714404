#pragma once

#include <string>
#include <utility>
#include <vector>

#include "tests/support/games.h"
#include "tools/experiments/balance/report.h"

// Cells and reports with chosen results.
namespace tablut {

inline Game random_playout(Random& random, int most_plies, const Variant& variant = brainking()) {
  Game game(variant);
  while (!game.over() && game.plies() < most_plies)
    game.play(random_element(random, game.legal_moves()));
  return game;
}

inline MatchGame record_of(const Game& game, Result result, Reason reason = Reason::kNoMoves) {
  return {.number = 0, .outcome = {result, reason}, .moves = game.moves(), .remark = ""};
}

inline Cell cell_of(const Conditions& conditions, std::vector<MatchGame> games) {
  return {conditions, {{.seed = 0, .steps = 0, .games = std::move(games)}}};
}

/// 100 different games, of which White wins so many.
inline Cell scored(const Conditions& conditions, int wins, int draws = 0,
                   const Variant& variant = brainking()) {
  Random random(wins);
  std::vector<MatchGame> games(100);
  for (int i = 0; i < 100; ++i) {
    const Result other = i < wins + draws ? Result::kDraw : Result::kBlack;
    games[i] = record_of(random_playout(random, 6, variant), i < wins ? Result::kWhite : other);
  }
  return cell_of(conditions, games);
}

inline Conditions level(int visits) { return {Purpose::kStrength, visits, visits}; }

inline Findings findings_of(const std::vector<Cell>& cells, const std::string& name = "mine",
                            const Rules& rules = {}) {
  return {{name, rules}, cells, cells.front().visits()};
}

inline BalanceReport report_of(const std::vector<Findings>& variants) {
  return {"Made up", "", {}, variants, variants.size()};
}

/// The report's entry for a variant with these cells.
inline Json entry_of(const std::vector<Cell>& cells) {
  return report_of({findings_of(cells)}).json()["variants"][0];
}

inline std::vector<std::string> sentences(const Json& list) { return list; }

}  // namespace tablut
