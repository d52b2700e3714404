#pragma once

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "core/outcome.h"
#include "core/position.h"

namespace tablut {

/// How likely each result is. Always by colour, never from the mover's view; they sum to 1.
struct Chances {
  float white = 0;
  float draw = 1;
  float black = 0;

  static constexpr Chances certain(Result result) {
    return {.white = result == Result::kWhite ? 1.0F : 0.0F,
            .draw = result == Result::kDraw ? 1.0F : 0.0F,
            .black = result == Result::kBlack ? 1.0F : 0.0F};
  }

  /// The softmax of three logits, in the order of the fields.
  static Chances from_logits(const float* logits) {
    const float top = std::max({logits[0], logits[1], logits[2]});
    const float white = std::exp(logits[0] - top);
    const float draw = std::exp(logits[1] - top);
    const float black = std::exp(logits[2] - top);
    const float total = white + draw + black;
    if (!std::isfinite(total)) throw std::runtime_error("the network's output is not a number");
    return {.white = white / total, .draw = draw / total, .black = black / total};
  }

  /// What `side` expects, from 0 for a loss to 1 for a win.
  [[nodiscard]] constexpr float score(Side side) const {
    return (side == Side::kWhite ? white : black) + draw / 2;
  }

  /// These chances, moved by the share `weight` toward `other`.
  [[nodiscard]] constexpr Chances blended(const Chances& other, float weight) const {
    return {.white = white + weight * (other.white - white),
            .draw = draw + weight * (other.draw - draw),
            .black = black + weight * (other.black - black)};
  }
};

}  // namespace tablut
