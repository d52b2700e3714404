#include "models/plain_evaluator.h"

#include <ATen/Parallel.h>
#include <c10/core/InferenceMode.h>

#include "models/network.h"
#include "models/tensor_batch.h"

namespace tablut {
namespace {

class PlainEvaluator final : public Evaluator {
 public:
  PlainEvaluator(const Variant& variant, const Weights& weights, Device device)
      : variant_(variant), device_(device.name()), network_(weights, device) {}

  void evaluate(Batch batch) override {
    if (batch.empty()) return;
    const c10::InferenceMode inference;
    const TensorBatch input(variant_, batch, /*pinned=*/false);
    const Network::Output output = network_.forward(input.planes.to(device_), Network::Mode::kPlay);
    deliver_answers(input.select_answers(output).cpu(), batch);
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
