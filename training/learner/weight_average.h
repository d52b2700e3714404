#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

#include "models/interface/learner.h"

namespace tablut {

/// A running mean of a learner's weights. Each step shakes them, and their mean is the stronger
/// network.
class WeightAverage {
 public:
  /// It reaches back over about `share` of the steps.
  WeightAverage(Weights start, double share) : mean_(std::move(start)), share_(share) {}

  /// Follows a step, the `count`th of those that may be averaged.
  void note_step(const Learner& learner, std::int64_t count) {
    ++steps_missed_;
    reach_ = share_ * static_cast<double>(count);
    // Copying the weights takes as long as a small step does.
    constexpr double kLeastGap = 8;
    constexpr double kSamples = 16;
    if (share_ > 0 && steps_missed_ >= std::max(kLeastGap, reach_ / kSamples)) catch_up(learner);
  }

  /// Takes in the steps that it has missed.
  const Weights& catch_up(const Learner& learner) {
    if (steps_missed_ == 0) return mean_;
    const auto weight = static_cast<float>(steps_missed_ / std::max(reach_, steps_missed_));
    steps_missed_ = 0;
    Weights live = learner.weights();
    if (weight == 1) return mean_ = std::move(live);
    for (auto& [name, tensor] : mean_.tensors) {
      std::ranges::transform(
          tensor.values, live.tensors.at(name).values, tensor.values.begin(),
          [=](float mean, float fresh) { return mean + weight * (fresh - mean); });
    }
    return mean_;
  }

 private:
  Weights mean_;
  double share_;
  double reach_ = 0;
  double steps_missed_ = 0;
};

}  // namespace tablut
