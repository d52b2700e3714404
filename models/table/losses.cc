#include "models/table/losses.h"

#include <algorithm>
#include <cmath>

namespace tablut::table {
namespace {

/// Any lower, and products with its exponential would be subnormal, and slow.
constexpr float kLowestLogit = -30;

// Each of these returns a loss, and replaces each output with `weight` times the slope in it.

float cross_entropy(std::span<float> logits, const float* targets, float weight) {
  const float top = std::ranges::max(logits);
  float total = 0;
  float mass = 0;
  float loss = 0;
  for (std::size_t i = 0; i < logits.size(); ++i) {
    mass += targets[i];
    loss -= targets[i] * (logits[i] - top);
    total += logits[i] = std::exp(std::max(logits[i] - top, kLowestLogit));
  }
  for (std::size_t i = 0; i < logits.size(); ++i)
    logits[i] = weight * (logits[i] * mass / total - targets[i]);
  return loss + mass * std::log(total);
}

float smooth_error(float& output, float target, float weight) {
  const float error = output - target;
  output = weight * std::clamp(error, -1.0F, 1.0F);
  return std::abs(error) < 1 ? error * error / 2 : std::abs(error) - 0.5F;
}

}  // namespace

Losses judge(Outputs& outputs, const Example& example, const float* shares,
             const LearnerOptions& options, float weight) {
  const std::array chances{example.value.white, example.value.draw, example.value.black};
  const float auxiliary_weight = weight * static_cast<float>(options.auxiliary_weight);
  Losses losses;
  if (!outputs.logits.empty()) losses.policy = cross_entropy(outputs.logits, shares, weight);
  losses.value = cross_entropy(std::span(outputs.values).first(chances.size()), chances.data(),
                               weight * static_cast<float>(options.value_weight));
  losses.auxiliary = smooth_error(outputs.values.back(), example.length, auxiliary_weight);
  losses.total = losses.policy + options.value_weight * losses.value +
                 options.auxiliary_weight * losses.auxiliary;
  return losses;
}

}  // namespace tablut::table
