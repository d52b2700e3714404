#pragma once

#include <memory>

#include "models/autograd/module_maker.h"
#include "models/interface/learner.h"

namespace tablut {

/// Trains a module with LibTorch. `threads` is for work on the CPU, and holds for the whole
/// process.
std::unique_ptr<Learner> make_autograd_learner(ModuleMaker make_module,
                                               const Checkpoint& checkpoint,
                                               const LearnerOptions& options, Device device,
                                               int threads);

}  // namespace tablut
