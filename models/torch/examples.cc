#include "models/torch/examples.h"

#include <ATen/ops/empty.h>
#include <ATen/ops/from_blob.h>

#include "core/base/share_out.h"
#include "models/interface/outputs.h"
#include "models/interface/policy_map.h"

namespace tablut {

EncodedBatch::EncodedBatch(const Module& module, const TrainingBatch& batch, std::uint64_t seed,
                           Crew& crew)
    : FlatBatch(batch, seed, crew), input(situations.size() * module.traits().input_size) {
  share_out(crew, situations.size(), kLeastRows, [&](std::size_t first, std::size_t end) {
    for (std::size_t row = first; row < end; ++row)
      module.encode(*batch.examples[row].variant, situations[row],
                    &input[row * module.traits().input_size]);
  });
}

Examples::Examples(std::int64_t rows, const Module& module, at::Device device)
    : input(at::empty({rows, module.traits().input_size}, at::dtype(at::kShort).device(device))),
      policy(at::empty({rows, kPolicySlots}, device)),
      values(at::empty({rows, kValueOutputs}, device)),
      forecasts(at::empty({rows, kSquareCount, kForecastChannels},
                          at::dtype(at::kByte).device(device))) {}

void Examples::fill(const EncodedBatch& batch) const {
  const auto upload = [&](const auto& data, at::IntArrayRef shape, at::ScalarType type) {
    const at::Tensor view =
        at::from_blob(const_cast<void*>(static_cast<const void*>(data.data())), shape, type);
    return input.is_cuda() ? view.pin_memory().to(input.device(), /*non_blocking=*/true) : view;
  };
  const std::int64_t moves = std::ssize(batch.move_slots);
  input.copy_(upload(batch.input, input.sizes(), at::kShort));
  policy.fill_(-1).view(-1).index_copy_(0, upload(batch.move_slots, {moves}, at::kLong),
                                        upload(batch.move_shares, {moves}, at::kFloat));
  values.copy_(upload(batch.values, values.sizes(), at::kFloat));
  forecasts.copy_(upload(batch.forecasts, forecasts.sizes(), at::kByte));
}

}  // namespace tablut
