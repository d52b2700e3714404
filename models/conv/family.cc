#include "models/conv/family.h"

#include <fmt/format.h>

#include "core/base/counted.h"
#include "models/conv/cpu_evaluator.h"
#include "models/conv/cuda_evaluator.h"
#include "models/conv/shape.h"

namespace tablut {
namespace {

std::string describe(const Architecture& architecture) {
  const ConvShape shape(architecture);
  return fmt::format("{} of {} channels", counted(shape.blocks, "block"), shape.channels);
}

std::unique_ptr<NetworkEvaluator> make_evaluator(const Variant& variant, const Weights& weights,
                                                 [[maybe_unused]] Device device) {
#ifdef TABLUT_CUDA
  if (device.cuda) return make_cuda_evaluator(variant, weights, device);
#endif
  return std::make_unique<CpuEvaluator>(variant, weights);
}

}  // namespace

Family conv_family() {
  return {.name = "conv",
          .sizes = {{"blocks", 3, {1, 40}, 1, "Residual blocks, of two convolutions each."},
                    {"channels", 32, {16, 384}, 16, "The trunk's width, a multiple of 16."},
                    {"value_hidden", 64, {8, 1024}, 1, "The value head's hidden units."}},
          .describe = describe,
          .tensor_specs = conv_specs,
          .make_evaluator = make_evaluator,
          .has_gpu_kernel = true};
}

}  // namespace tablut
