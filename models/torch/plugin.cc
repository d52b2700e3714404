#include <map>

#include "core/version.h"
#include "models/interface/torch_plugin.h"
#include "models/torch/autograd_learner.h"
#include "models/torch/conv_module.h"
#include "models/torch/plain_evaluator.h"
#include "models/torch/table_module.h"

namespace tablut {
namespace {

ModuleMaker module_for(const Weights& weights) {
  static const std::map<std::string, ModuleMaker> by_family{{"conv", make_conv_module},
                                                            {"table", table::make_module}};
  return by_family.at(weights.architecture.family);
}

std::unique_ptr<Learner> make_learner(const Checkpoint& checkpoint, const LearnerOptions& options,
                                      Device device, int threads, Launch launch) {
  return make_autograd_learner(module_for(checkpoint.weights), checkpoint, options, device, threads,
                               launch);
}

std::unique_ptr<NetworkEvaluator> make_evaluator(const Variant& variant, const Weights& weights,
                                                 Device device) {
  return make_module_evaluator(module_for(weights), variant, weights, device);
}

BatchEncoder make_encoder(const Weights& weights, int threads) {
  return make_module_encoder(module_for(weights), weights, threads);
}

}  // namespace

// NOLINTNEXTLINE(*-stringview-data-usage): it views a literal.
extern "C" const TorchPlugin tablut_torch_plugin{kVersion.data(), make_learner, make_evaluator,
                                                 make_encoder};

}  // namespace tablut
