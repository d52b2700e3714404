#include "models/learners.h"

#include <algorithm>
#include <array>

#include "models/autograd/autograd_learner.h"
#include "models/autograd/plain_evaluator.h"
#include "models/conv/network.h"
#include "models/table/cpu_learner.h"
#include "models/table/network.h"

namespace tablut {
namespace {

struct Trainable {
  std::string_view family;
  ModuleMaker make_module;
  /// Null if autograd is the fastest that it has.
  std::unique_ptr<Learner> (*make_cpu_learner)(const Checkpoint&, const LearnerOptions&, int);
};

const Trainable& trainable(const Weights& weights) {
  static constexpr std::array kTable{
      Trainable{"conv", make_conv_module, nullptr},
      Trainable{"table", table::make_module, table::make_cpu_learner}};
  return *std::ranges::find(kTable, weights.architecture.family, &Trainable::family);
}

}  // namespace

std::unique_ptr<Learner> make_learner(const Checkpoint& checkpoint, const LearnerOptions& options,
                                      Device device, int threads) {
  const auto make_tuned = trainable(checkpoint.weights).make_cpu_learner;
  return device.cuda || make_tuned == nullptr
             ? make_plain_learner(checkpoint, options, device, threads)
             : make_tuned(checkpoint, options, threads);
}

std::unique_ptr<Learner> make_plain_learner(const Checkpoint& checkpoint,
                                            const LearnerOptions& options, Device device,
                                            int threads) {
  return make_autograd_learner(trainable(checkpoint.weights).make_module, checkpoint, options,
                               device, threads);
}

std::unique_ptr<Evaluator> make_plain_evaluator(const Variant& variant, const Weights& weights,
                                                Device device) {
  return make_module_evaluator(trainable(weights).make_module, variant, weights, device);
}

}  // namespace tablut
