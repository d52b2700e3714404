#pragma once

#include <memory>

#include "core/variant.h"
#include "models/interface/device.h"
#include "models/interface/launch.h"
#include "models/interface/learner.h"
#include "models/interface/network_evaluator.h"

// Training, for a network of any family. The first call that needs LibTorch loads it, or throws
// std::runtime_error.
namespace tablut {

/// The fast path for the device, unless its backend is LibTorch. `threads` is for work on the CPU.
/// On a GPU it is checked first, and may give way to the plain learner: see checked_gpu.h.
std::unique_ptr<Learner> make_learner(const Checkpoint& checkpoint, const LearnerOptions& options,
                                      Device device, int threads);

/// The family's definition in LibTorch, trained eagerly by autograd: the reference that a fast one
/// is checked and timed against.
std::unique_ptr<Learner> make_plain_learner(const Checkpoint& checkpoint,
                                            const LearnerOptions& options, Device device,
                                            int threads);

/// The same, or on a GPU its graph, unchecked.
std::unique_ptr<Learner> make_torch_learner(const Checkpoint& checkpoint,
                                            const LearnerOptions& options, Device device,
                                            int threads, Launch launch);

BatchEncoder make_batch_encoder(const Weights& weights, int threads);

/// The family's definition, eager and in single precision: the reference for the fast evaluators.
/// Each batch stays on its caller's thread.
std::unique_ptr<NetworkEvaluator> make_plain_evaluator(const Variant& variant,
                                                       const Weights& weights, Device device);

}  // namespace tablut
