#pragma once

#include <memory>

#include "models/network_evaluator.h"

// These exist only where LibTorch has CUDA; the build then defines TABLUT_CUDA.
namespace tablut {

int cuda_device_count();

/// Half precision, fused convolutions, and a CUDA graph for each of a few batch sizes.
/// submit() returns as soon as the work is queued on the GPU.
std::unique_ptr<NetworkEvaluator> make_cuda_evaluator(const Variant& variant,
                                                      const Weights& weights, Device device);

}  // namespace tablut
