#pragma once

#include <memory>

#include "models/interface/launch.h"
#include "models/interface/learner.h"
#include "models/torch/module_maker.h"

namespace tablut {

/// Trains a module with LibTorch. `threads` is for work on the CPU, and holds for the whole
/// process. Only a GPU heeds `launch`.
std::unique_ptr<Learner> make_autograd_learner(ModuleMaker make_module,
                                               const Checkpoint& checkpoint,
                                               const LearnerOptions& options, Device device,
                                               int threads, Launch launch);

/// That learner's own encoding.
BatchEncoder make_module_encoder(ModuleMaker make_module, const Weights& weights, int threads);

}  // namespace tablut
