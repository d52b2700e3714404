#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "core/game.h"
#include "tools/arena/contestant.h"

namespace tablut {

struct MatchOptions {
  int games = 100;
  int max_plies = 400;
  int threads = 1;
  std::uint64_t seed = 1;
};

/// Games 2n and 2n + 1 are a pair: the same opening, with A as White and then as Black.
struct MatchGame {
  int number;
  Outcome outcome;
  std::vector<Move> moves;
  std::string remark;

  [[nodiscard]] Side a_plays() const { return number % 2 == 0 ? Side::kWhite : Side::kBlack; }
};

/// Returns the games in order. `watch` is called on this thread, several times a second, with the
/// number finished; if it says no, the games in play are dropped.
std::vector<MatchGame> play_match(const Contestant& a, const Contestant& b, std::vector<Game> book,
                                  const MatchOptions& options,
                                  const std::function<bool(int)>& watch);

}  // namespace tablut
