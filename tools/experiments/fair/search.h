#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tools/experiments/balance/study.h"
#include "tools/experiments/fair/candidates.h"

namespace tablut {

struct ScreenOptions {
  int candidates = 1000;
  int changes = 2;
  int finalists = 3;
  /// These are the first round's. Each later one doubles the games, and the positions or, if there
  /// is no training, the visits.
  std::int64_t positions = 0;
  int games = 40;
  int visits = 16;

  void declare(Settings& settings);

  [[nodiscard]] std::int64_t positions_in(int round) const { return positions << round; }
  [[nodiscard]] int games_in(int round) const { return games << round; }
  /// They grow no further than `most`.
  [[nodiscard]] int visits_in(int round, int most) const {
    return positions > 0 ? visits : std::max(visits, std::min(visits << round, most));
  }
};

/// What a search's file asks for, as `docs/fair-rules.md` describes it.
struct FairSearch {
  /// The finalists' study, less its variants. The screening trains and plays in the same way, but
  /// for its own budgets.
  Study study;
  ScreenOptions screen;
  /// How far from one half a fair score may be.
  double tolerance = 0.1;
  /// The first is the rules unchanged, and there is another.
  std::vector<RulesCandidate> candidates;
  /// How many there are to choose from, at least; and whether that is all.
  std::size_t possible = 0;
  bool all_counted = false;
};

/// Reads a built-in search by its name, or a file, and then applies each `key=value`.
/// Throws InputError.
FairSearch load_search(const std::string& name_or_path,
                       std::span<const std::string> assignments = {},
                       std::string_view usual_family = default_family(Device()));

}  // namespace tablut
