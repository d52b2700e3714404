#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "models/checkpoint.h"
#include "models/interface/device.h"
#include "tools/arena/match.h"

namespace tablut {

/// All that decides a series of games. Asking for more of them only adds to the series.
struct Pairing {
  struct Seat {
    /// Null for `alphabeta`, whose visits are nodes. It must outlive the pairing.
    const Weights* network;
    int visits;
    int movetime_ms = 0;
  };

  Rules rules;
  Seat a;
  Seat b;
  /// Colour-swapped pairs from the default openings. If false, A is White, from the rules' start.
  bool from_openings = true;
  int sampled_plies = 0;
  int max_plies = 400;
  std::int64_t seed = 1;
};

/// "Play this pairing": a folder that keeps every game as it ends, so that none is played twice.
/// A series is found by what decides it, the release and its search included, so games of other
/// rules, networks or searches are never mixed in. Reading a damaged one throws InputError.
class GameStore {
 public:
  /// One that keeps nothing.
  GameStore() = default;
  explicit GameStore(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// The first `games` of the series, or as many as have been played.
  [[nodiscard]] std::vector<MatchGame> stored(const Pairing& pairing, int games) const;
  /// The same for each other search that has played the pairing, under a name for that search.
  [[nodiscard]] std::map<std::string, std::vector<MatchGame>> stored_by_earlier_searches(
      const Pairing& pairing, int games) const;

  /// The first `games`, or fewer if `watch` ends it. That sees the stored ones too.
  [[nodiscard]] std::vector<MatchGame> play(const Pairing& pairing, int games, Device device,
                                            int threads, const MatchWatcher& watch) const;

 private:
  [[nodiscard]] std::filesystem::path path_of(const Pairing& pairing, const std::string& key) const;

  std::filesystem::path folder_;
};

/// Tells networks apart by their weights.
std::uint64_t digest_of(const Weights& weights);
/// From the keys that differ from the defaults, so that a new option leaves old names alone.
std::string file_name_of(const Rules& rules);

}  // namespace tablut
