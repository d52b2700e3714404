#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "core/base/random.h"
#include "tools/analysis/analyzer.h"

namespace tablut {

/// How well the engine plays against a person.
struct Level {
  std::string_view name;
  std::uint32_t visits;
  /// A move's chance goes as (visits + prior) ^ (1 / temperature). At 0 the best is always played.
  double temperature;
};

/// Users count these from 1.
inline constexpr std::array<Level, 6> kLevels{{{"beginner", 1, 4},
                                               {"casual", 1, 1.5},
                                               {"club", 8, 0.7},
                                               {"strong", 64, 0.4},
                                               {"expert", 800, 0.15},
                                               {"full", 8000, 0}}};
inline constexpr int kDefaultLevel = 3;

/// Reads a level's number or name. Throws InputError, listing them.
Level parse_level(std::string_view word);
/// "1 beginner, 2 casual, …".
std::string level_list();

/// A move for a game that is not over, found with a new tree and with no task open. Every level
/// takes a win that it has proven, and avoids a proven loss. If cancelled, it moves at once.
Move choose_move(Analyzer& analyzer, const Game& game, const Level& level, Random& random,
                 const std::function<bool()>& keep_going = nullptr);

}  // namespace tablut
