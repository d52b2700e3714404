#include "models/network_evaluator.h"

#include "models/cpu_evaluator.h"
#include "models/cuda_evaluator.h"

namespace tablut {

std::unique_ptr<NetworkEvaluator> make_evaluator(const Variant& variant, const Weights& weights,
                                                 [[maybe_unused]] Device device, int threads) {
#ifdef TABLUT_CUDA
  if (device.cuda) return make_cuda_evaluator(variant, weights, device);
#endif
  return std::make_unique<CpuEvaluator>(variant, weights, threads);
}

}  // namespace tablut
