#include "models/torch/plain_evaluator.h"

#include <ATen/ops/from_blob.h>
#include <c10/core/InferenceMode.h>

#include <algorithm>
#include <mutex>
#include <vector>

#include "models/interface/outputs.h"
#include "models/interface/policy_map.h"
#include "models/torch/module.h"

namespace tablut {
namespace {

class PlainEvaluator final : public NetworkEvaluator {
 public:
  PlainEvaluator(ModuleMaker make_module, const Variant& variant, const Weights& weights,
                 Device device)
      : make_module_(make_module),
        variant_(variant),
        device_(device),
        module_(make_module(weights, device)) {}

  void load(const Weights& weights) override {
    std::shared_ptr<const Module> module = make_module_(weights, device_);
    const std::scoped_lock lock(mutex_);
    module_.swap(module);
  }

  void evaluate(Batch batch) override {
    if (batch.empty()) return;
    const std::shared_ptr<const Module> module = [&] {
      const std::scoped_lock lock(mutex_);
      return module_;
    }();
    use_threads(1);
    const at::Device device(device_.name());
    const c10::InferenceMode inference;
    const std::int64_t size = module->traits().input_size;
    std::vector<std::uint16_t> input(batch.size() * size);
    std::vector<std::int32_t> slots;
    for (int row = 0; const Query* query : batch) {
      module->encode(variant_, Situation::of(*query), &input[row * size]);
      const int row_start = row++ * kPolicySlots;
      for (const Move move : query->moves) slots.push_back(row_start + policy_slot(move));
    }
    const Module::Output output = module->forward(
        at::from_blob(input.data(), {std::ssize(batch), size}, at::kShort).to(device),
        Module::Mode::kPlay);
    const at::Tensor indices = at::from_blob(slots.data(), {std::ssize(slots)}, at::kInt);
    const Tensor logits = from_torch(output.policy.flatten().index_select(0, indices.to(device)));
    const Tensor values = from_torch(output.value);

    const float* value = values.values.data();
    const float* logit = logits.values.data();
    for (Query* query : batch) {
      read_values(value, *query);
      std::copy_n(logit, query->moves.size(), query->logits.begin());
      value += kValueOutputs;
      logit += query->moves.size();
    }
  }

 private:
  ModuleMaker make_module_;
  const Variant& variant_;
  Device device_;
  std::mutex mutex_;
  std::shared_ptr<const Module> module_;
};

}  // namespace

std::unique_ptr<NetworkEvaluator> make_module_evaluator(ModuleMaker make_module,
                                                        const Variant& variant,
                                                        const Weights& weights, Device device) {
  use_threads(1);
  return std::make_unique<PlainEvaluator>(make_module, variant, weights, device);
}

}  // namespace tablut
