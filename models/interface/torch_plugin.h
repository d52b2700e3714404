#pragma once

#include <memory>

#include "core/variant.h"
#include "models/interface/device.h"
#include "models/interface/launch.h"
#include "models/interface/learner.h"
#include "models/interface/network_evaluator.h"

namespace tablut {

/// What `libtablut-torch.so` offers, as `tablut_torch_plugin`. LibTorch takes half a second to
/// load, so nothing else links it.
struct TorchPlugin {
  /// kVersion. It stays first, so that a plugin of another release can be refused.
  const char* version;
  std::unique_ptr<Learner> (*make_learner)(const Checkpoint&, const LearnerOptions&, Device,
                                           int threads, Launch);
  std::unique_ptr<NetworkEvaluator> (*make_evaluator)(const Variant&, const Weights&, Device);
  BatchEncoder (*make_batch_encoder)(const Weights&, int threads);
};

}  // namespace tablut
