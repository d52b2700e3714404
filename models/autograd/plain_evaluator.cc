#include "models/autograd/plain_evaluator.h"

#include <ATen/Parallel.h>
#include <ATen/ops/from_blob.h>
#include <c10/core/InferenceMode.h>

#include <algorithm>
#include <vector>

#include "models/autograd/module.h"
#include "models/interface/outputs.h"
#include "models/interface/policy_map.h"

namespace tablut {
namespace {

class PlainEvaluator final : public Evaluator {
 public:
  PlainEvaluator(const Variant& variant, std::unique_ptr<Module> module, Device device)
      : variant_(variant), device_(device.name()), module_(std::move(module)) {}

  void evaluate(Batch batch) override {
    if (batch.empty()) return;
    const c10::InferenceMode inference;
    const std::int64_t size = module_->traits().input_size;
    std::vector<std::uint16_t> input(batch.size() * size);
    std::vector<std::int32_t> slots;
    for (int row = 0; const Query* query : batch) {
      module_->encode(variant_, Situation::of(*query), &input[row * size]);
      const int row_start = row++ * kPolicySlots;
      for (const Move move : query->moves) slots.push_back(row_start + policy_slot(move));
    }
    const Module::Output output = module_->forward(
        at::from_blob(input.data(), {std::ssize(batch), size}, at::kShort).to(device_),
        Module::Mode::kPlay);
    const at::Tensor indices = at::from_blob(slots.data(), {std::ssize(slots)}, at::kInt);
    const Tensor logits = from_torch(output.policy.flatten().index_select(0, indices.to(device_)));
    const Tensor values = from_torch(output.value);

    const float* value = values.values.data();
    const float* logit = logits.values.data();
    for (Query* query : batch) {
      query->chances = Chances::from_logits(value);
      std::copy_n(logit, query->moves.size(), query->logits.begin());
      value += kValueOutputs;
      logit += query->moves.size();
    }
  }

 private:
  const Variant& variant_;
  at::Device device_;
  std::unique_ptr<Module> module_;
};

}  // namespace

std::unique_ptr<Evaluator> make_module_evaluator(ModuleMaker make_module, const Variant& variant,
                                                 const Weights& weights, Device device) {
  at::set_num_threads(1);
  return std::make_unique<PlainEvaluator>(variant, make_module(weights, device), device);
}

}  // namespace tablut
