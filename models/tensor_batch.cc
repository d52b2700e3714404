#include "models/tensor_batch.h"

#include <ATen/ops/cat.h>
#include <ATen/ops/empty.h>

#include <algorithm>

#include "models/planes.h"
#include "models/policy_map.h"

namespace tablut {

TensorBatch::TensorBatch(const Variant& variant, Batch batch, bool pinned) {
  std::int64_t move_count = 0;
  for (const Query* query : batch) move_count += std::ssize(query->moves);
  planes =
      at::empty({std::ssize(batch), kSquareCount}, at::dtype(at::kShort).pinned_memory(pinned));
  slots = at::empty({move_count}, at::dtype(at::kInt).pinned_memory(pinned));

  auto* next_square = planes.mutable_data_ptr<std::int16_t>();
  auto* next_slot = slots.mutable_data_ptr<std::int32_t>();
  int row_start = 0;
  for (const Query* query : batch) {
    const Planes encoded = encode_planes(variant, query->position, query->repeated);
    next_square = std::ranges::copy(encoded, next_square).out;
    for (const Move move : query->moves) *next_slot++ = row_start + policy_slot(move);
    row_start += kPolicySlots;
  }
}

at::Tensor TensorBatch::select_answers(const Network::Output& output) const {
  const at::Tensor values = output.value.narrow(0, 0, planes.size(0)).flatten();
  const at::Tensor indices = slots.to(output.policy.device(), /*non_blocking=*/true);
  return at::cat({values, output.policy.flatten().index_select(0, indices)}).to(at::kFloat);
}

void deliver_answers(const at::Tensor& answers, Batch batch) {
  const auto* value = answers.const_data_ptr<float>();
  const float* logits = value + batch.size() * kValueOutputs;
  for (Query* query : batch) {
    query->chances = Chances::from_logits(value);
    std::copy_n(logits, query->moves.size(), query->logits.begin());
    value += kValueOutputs;
    logits += query->moves.size();
  }
}

}  // namespace tablut
