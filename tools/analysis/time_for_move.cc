#include "tools/analysis/time_for_move.h"

#include <algorithm>

namespace tablut {

using std::chrono::milliseconds;

milliseconds usable_time(milliseconds left, milliseconds overhead) {
  return std::max(milliseconds(0), left - overhead) * 9 / 10;
}

MoveTime time_for_move(milliseconds left, milliseconds increment, int moves_to_go,
                       milliseconds overhead) {
  const milliseconds usable = usable_time(left, overhead);
  if (moves_to_go == 1) return {usable};
  // Most games take each side 20 to 40 moves.
  constexpr int kMovesToPlanFor = 25;
  const int moves = moves_to_go > 0 ? std::min(moves_to_go, kMovesToPlanFor) : kMovesToPlanFor;
  const milliseconds optimum = std::min(usable, usable / moves + increment * 3 / 4);
  return {.maximum = std::max(optimum, std::min(4 * optimum, usable / 2)), .optimum = optimum};
}

}  // namespace tablut
