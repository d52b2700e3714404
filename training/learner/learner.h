#pragma once

#include <memory>

#include "models/checkpoint.h"
#include "models/device.h"
#include "training/learner/training_batch.h"
#include "training/learner/training_options.h"

namespace tablut {

/// Means over positions. Policy and value are cross-entropies.
struct Losses {
  double total = 0;  ///< The weighted sum, which training lowers.
  double policy = 0;
  double value = 0;
  double auxiliary = 0;
};

/// The network under training, with its optimiser. All of training's LibTorch is behind it.
/// It belongs to the thread that made it.
class Learner {
 public:
  /// `threads` is for work on the CPU, and holds for the whole process.
  Learner(const Checkpoint& checkpoint, const TrainingOptions& options, Device device, int threads);
  ~Learner();

  /// One step of AdamW. On a GPU it returns before the step is done.
  void step(const TrainingBatch& batch, double learning_rate);

  /// The mean over the steps since the last call, of which there must be some.
  Losses take_training_losses();

  /// Changes nothing.
  [[nodiscard]] Losses measure(const TrainingBatch& batch) const;

  [[nodiscard]] Weights weights() const;
  [[nodiscard]] OptimiserState optimiser_state() const;

 private:
  struct State;

  void load(const Checkpoint& checkpoint, const TrainingOptions& options, Device device);

  std::unique_ptr<State> state_;
};

}  // namespace tablut
