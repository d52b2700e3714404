#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <functional>

#include "models/interface/training_batch.h"
#include "models/store/checkpoint_file.h"

namespace tablut {

/// Means over positions. Policy and value are cross-entropies.
struct Losses {
  double total = 0;  ///< The weighted sum, which training lowers.
  double policy = 0;
  double value = 0;
  double auxiliary = 0;

  void operator+=(const Losses& other) {
    total += other.total;
    policy += other.policy;
    value += other.value;
    auxiliary += other.auxiliary;
  }
  Losses operator/(double count) const {
    return {total / count, policy / count, value / count, auxiliary / count};
  }
};

struct LearnerOptions {
  int batch = 128;
  double weight_decay = 0.05;
  double value_weight = 1.5;
  double auxiliary_weight = 0.2;
  bool mixed_precision = true;
};

/// AdamW's two betas.
inline constexpr double kFirstMomentMemory = 0.9;
inline constexpr double kSecondMomentMemory = 0.99;
/// A larger gradient is scaled down to this norm, so that a freak batch cannot wreck the network.
inline constexpr double kLargestGradient = 5;

// Muon (Jordan et al. 2024) moves a matrix as far in each of its directions. It makes the momentum
// nearly orthogonal, by some rounds of an odd polynomial with these three coefficients.
inline constexpr int kMuonRounds = 5;
inline constexpr std::array kMuonPolynomial{3.4445F, -4.775F, 2.0315F};
inline constexpr float kMuonEpsilon = 1e-7F;
/// What the learning rate is multiplied by, so that each number moves by about 0.4 of the rate.
inline float muon_scale(std::size_t rows, std::size_t columns) {
  return 0.4F * std::sqrt(static_cast<float>(std::max(rows, columns)));
}

/// A network under training, with its optimiser. It belongs to the thread that made it.
class Learner {
 public:
  virtual ~Learner() = default;

  /// One step of Muon for the tensors that ask for it, and of AdamW for the rest. On a GPU it
  /// returns before the step is done.
  virtual void step(const TrainingBatch& batch, double learning_rate) = 0;

  /// The mean over the steps since the last call, of which there must be some.
  virtual Losses take_training_losses() = 0;

  /// Leaves the network as it is.
  [[nodiscard]] virtual Losses measure(const TrainingBatch& batch) = 0;

  [[nodiscard]] virtual Weights weights() const = 0;
  [[nodiscard]] virtual OptimiserState optimiser_state() const = 0;
};

/// Turns a batch into a network's inputs and targets, and drops them: it is for timing the part of
/// a step that a GPU leaves to the CPU.
using BatchEncoder = std::function<void(const TrainingBatch&)>;

}  // namespace tablut
