#include "tools/analysis/strong_play.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace tablut {
namespace {

/// Rounding must not make a chance certain.
constexpr double kNearlyCertain = 1 - std::numeric_limits<float>::epsilon();

}  // namespace

Chances sharpened(const Chances& chances, float power) {
  if (power == 1) return chances;
  const auto raised = [power](double win, double rest) {
    const double chance = std::pow(win, power) / (std::pow(win, power) + std::pow(rest, power));
    return rest > 0 ? std::min(chance, kNearlyCertain) : chance;
  };
  const auto [white, draw, black] = chances;
  const double sharp_white = raised(white, double{draw} + black);
  const double sharp_black = raised(black, double{draw} + white);
  const double most_draws = draw == 0 || draw == 1 ? draw : kNearlyCertain;
  return {.white = static_cast<float>(sharp_white),
          .draw = static_cast<float>(std::clamp(1 - sharp_white - sharp_black, 0.0, most_draws)),
          .black = static_cast<float>(sharp_black)};
}

}  // namespace tablut
