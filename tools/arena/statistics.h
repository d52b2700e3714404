#pragma once

#include <nlohmann/json_fwd.hpp>

#include <span>

#include "tools/analysis/elo.h"
#include "tools/arena/match.h"
#include "tools/arena/score_sample.h"

namespace tablut {

struct WinDrawLoss {
  int wins = 0;
  int draws = 0;  ///< With the games cut off by the ply limit.
  int losses = 0;

  [[nodiscard]] int games() const { return wins + draws + losses; }
};

void to_json(nlohmann::ordered_json& json, const WinDrawLoss& results);

/// A match from A's view.
struct MatchSummary {
  int games = 0;
  int distinct_games = 0;
  /// What the games count as, once repeats are discounted.
  double effective_games = 0;
  double score = 0.5;
  Interval score_interval{0, 1};
  WinDrawLoss as_white;
  WinDrawLoss as_black;
  ReasonCounts reasons{};
};

/// Adds A's score in a pair of games as one, so that the advantage that an opening gives a colour
/// cancels. Returns whether the pair is new.
bool add_pair(ScoreSample& pairs, const MatchGame& first, const MatchGame& second);

/// Takes the first games of a match, in order.
MatchSummary summarise(std::span<const MatchGame> games);

}  // namespace tablut
