#include "models/plain_evaluator.h"

#include <ATen/Parallel.h>
#include <ATen/ops/from_blob.h>
#include <c10/core/InferenceMode.h>

#include <algorithm>
#include <vector>

#include "models/network.h"
#include "models/planes.h"
#include "models/policy_map.h"

namespace tablut {
namespace {

class PlainEvaluator final : public Evaluator {
 public:
  PlainEvaluator(const Variant& variant, const Weights& weights, Device device)
      : variant_(variant), device_(device.name()), network_(weights, device) {}

  void evaluate(Batch batch) override {
    if (batch.empty()) return;
    const c10::InferenceMode inference;
    std::vector<Planes> planes;
    std::vector<std::int32_t> slots;
    for (const Query* query : batch) {
      const auto row_start = static_cast<int>(planes.size()) * kPolicySlots;
      planes.push_back(encode_planes(variant_, query->position, query->repeated));
      for (const Move move : query->moves) slots.push_back(row_start + policy_slot(move));
    }
    const Network::Output output = network_.forward(
        at::from_blob(planes.data(), {std::ssize(planes), kSquareCount}, at::kShort).to(device_),
        Network::Mode::kPlay);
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
  Network network_;
};

}  // namespace

std::unique_ptr<Evaluator> make_plain_evaluator(const Variant& variant, const Weights& weights,
                                                Device device) {
  at::set_num_threads(1);
  return std::make_unique<PlainEvaluator>(variant, weights, device);
}

}  // namespace tablut
