#include "models/learners.h"

#include "models/checked_gpu.h"
#include "models/families.h"
#include "models/interface/torch_plugin.h"
#include "models/plugin.h"

namespace tablut {
namespace {

const TorchPlugin& torch_plugin() {
  static const void* const plugin = load_plugin(
      {.file = "libtablut-torch.so", .symbol = "tablut_torch_plugin", .library = "LibTorch"});
  return *static_cast<const TorchPlugin*>(plugin);
}

}  // namespace

std::unique_ptr<Learner> make_learner(const Checkpoint& checkpoint, const LearnerOptions& options,
                                      Device device, int threads) {
  if (device.backend == Backend::kLibTorch)
    return make_plain_learner(checkpoint, options, device, threads);
  if (device.cuda) return CheckedGpu::real().make_learner(checkpoint, options, device, threads);
  const auto make_tuned = family_named(checkpoint.weights.architecture.family).make_cpu_learner;
  return make_tuned == nullptr ? make_plain_learner(checkpoint, options, device, threads)
                               : make_tuned(checkpoint, options, threads);
}

std::unique_ptr<Learner> make_plain_learner(const Checkpoint& checkpoint,
                                            const LearnerOptions& options, Device device,
                                            int threads) {
  return make_torch_learner(checkpoint, options, device, threads, Launch::kEager);
}

std::unique_ptr<Learner> make_torch_learner(const Checkpoint& checkpoint,
                                            const LearnerOptions& options, Device device,
                                            int threads, Launch launch) {
  return torch_plugin().make_learner(checkpoint, options, device, threads, launch);
}

BatchEncoder make_batch_encoder(const Weights& weights, int threads) {
  return torch_plugin().make_batch_encoder(weights, threads);
}

std::unique_ptr<NetworkEvaluator> make_plain_evaluator(const Variant& variant,
                                                       const Weights& weights, Device device) {
  return torch_plugin().make_evaluator(variant, weights, device);
}

}  // namespace tablut
