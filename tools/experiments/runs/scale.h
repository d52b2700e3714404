#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "core/base/json.h"
#include "tools/arena/statistics.h"
#include "tools/experiments/game_store.h"

// One scale for all networks: the share of their search that the shipped network needs to match
// them.
namespace tablut {

/// A network's matches, by the shipped network's visits in each.
using Ladder = std::map<int, MatchSummary>;

/// The shipped network's visits in the next match of a network that has `visits`. Nothing once the
/// network has clearly won and clearly lost, or has come to an end of the ladder.
std::optional<int> next_rung(const Ladder& ladder, int visits);

/// `rungs`, and the `share` at which the two are level, with its `share_interval`. If that lies
/// beyond the ladder, `share` is the ladder's end and `beyond` says which. If the games show no
/// trend, it is null.
Json placing_json(const Ladder& ladder, int visits);

class Scale {
 public:
  /// Each network has `visits` a move, and plays so many `games` at each rung.
  Scale(const Rules& rules, int visits, int games, std::int64_t seed);

  /// What places can be compared by: the `shipped` network's name and its `digest`, and the
  /// `visits`.
  [[nodiscard]] Json json() const;

  /// Gives placing_json(), or nothing if `keep_going` stops it.
  [[nodiscard]] std::optional<Json> place(const Weights& network, const GameStore& store,
                                          Device device, int threads,
                                          const std::function<bool()>& keep_going) const;

 private:
  Rules rules_;
  int visits_;
  int games_;
  std::int64_t seed_;
  std::string name_;
  Checkpoint shipped_;
};

}  // namespace tablut
