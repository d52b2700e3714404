#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "core/base/settings.h"
#include "core/rules.h"
#include "tools/experiments/balance/study.h"

namespace tablut {

/// What a search may change. The layout changes by whole sets of squares that its symmetries turn
/// into each other, so it keeps them.
struct Latitude {
  /// The values that each option of the rules may take.
  std::map<std::string, std::vector<std::string>> options;
  /// Whether a set of pieces may move.
  bool layout = false;
  /// The numbers that each side may come to, by gaining or losing a set.
  std::vector<int> guards;
  std::vector<int> soldiers;

  void declare(Settings& settings);
};

struct RulesCandidate : NamedRules {
  /// How many steps it is from the rules that the search began with.
  int changes = 0;
};

/// `base` itself, and then what one change makes of it, what two do and so on, until it has `count`
/// and all others with as many changes. Of single changes, options come first. The rest are in an
/// order drawn from `seed`, so a larger count only adds to the list. None is unplayable, has a
/// change with no effect, or repeats.
std::vector<RulesCandidate> candidates_near(const Rules& base, const Latitude& latitude,
                                            int most_changes, std::size_t count,
                                            std::uint64_t seed);

}  // namespace tablut
