#include "tools/analysis/time_for_move.h"

#include <algorithm>

namespace tablut {

using std::chrono::milliseconds;

milliseconds time_for_move(milliseconds left, milliseconds increment, int moves_to_go,
                           milliseconds overhead) {
  // Most games take each side 20 to 40 moves.
  constexpr int kMovesToPlanFor = 25;
  const int moves = moves_to_go > 0 ? std::min(moves_to_go, kMovesToPlanFor) : kMovesToPlanFor;
  const milliseconds usable = std::max(milliseconds(0), left - overhead) * 9 / 10;
  return std::min(usable, usable / moves + increment * 3 / 4);
}

}  // namespace tablut
