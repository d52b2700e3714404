#include "models/torch/module.h"

#include <ATen/Parallel.h>
#include <ATen/ops/from_blob.h>

#include <utility>

namespace tablut {

void use_threads(int threads) {
  if (at::get_num_threads() != threads) at::set_num_threads(threads);
}

at::Tensor to_torch(const Tensor& tensor) {
  const std::vector<std::int64_t> shape(tensor.shape.begin(), tensor.shape.end());
  return at::from_blob(const_cast<float*>(tensor.values.data()), shape, at::kFloat);
}

Tensor from_torch(const at::Tensor& tensor) {
  const at::Tensor plain = tensor.detach().to(at::kCPU, at::kFloat).contiguous();
  const auto* values = plain.const_data_ptr<float>();
  return {.shape = {plain.sizes().begin(), plain.sizes().end()},
          .values = {values, values + plain.numel()}};
}

Module::Module(const Weights& weights, Device device, Traits traits)
    : architecture_(weights.architecture), traits_(std::move(traits)) {
  const at::Device place(device.name());
  for (const auto& [name, tensor] : weights.tensors) {
    const auto layout =
        tensor.shape.size() == 4 ? at::MemoryFormat::ChannelsLast : at::MemoryFormat::Contiguous;
    tensors_[name] =
        to_torch(tensor).to(place, at::kFloat, /*non_blocking=*/false, /*copy=*/true, layout);
  }
}

Weights Module::weights() const {
  Weights weights{.architecture = architecture_, .tensors = {}};
  for (const auto& [name, tensor] : tensors_) weights.tensors[name] = from_torch(tensor);
  return weights;
}

}  // namespace tablut
