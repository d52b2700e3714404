#pragma once

#include <cstdint>
#include <functional>
#include <span>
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
  /// The games before this one are left out, as when they have been played before.
  int first_game = 0;
  /// If false, A always plays White, and MatchGame's members that speak of A do not apply.
  bool swaps_colours = true;
  int games_for_an_opening = 2;
};

/// Games 2n and 2n + 1 are a pair: the same opening, with A as White and then as Black.
struct MatchGame {
  int number;
  Outcome outcome;
  std::vector<Move> moves;
  std::string remark;

  [[nodiscard]] Side a_plays() const { return number % 2 == 0 ? Side::kWhite : Side::kBlack; }
  /// A's: 0, 1 or 2.
  [[nodiscard]] int half_points() const {
    if (outcome.result == Result::kDraw) return 1;
    return outcome.result == win_for(a_plays()) ? 2 : 0;
  }
};

/// Is called on the match's calling thread, several times a second, with the games so far. These
/// stop short of the first that is still in play, or short games would be over-counted.
/// False ends the match with them.
using MatchWatcher = std::function<bool(std::span<const MatchGame>)>;

/// Returns the games in order.
std::vector<MatchGame> play_match(const Contestant& a, const Contestant& b, std::vector<Game> book,
                                  const MatchOptions& options, const MatchWatcher& watch);

}  // namespace tablut
