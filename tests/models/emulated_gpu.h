#pragma once

#include <cstddef>
#include <memory>

#include "core/variant.h"
#include "mcts/evaluator.h"
#include "models/store/weights.h"

namespace tablut {

/// Runs the CUDA kernel's own code on the CPU, very slowly, with a real thread for each of its
/// threads and the tensor-core instructions as the PTX manual defines them.
std::unique_ptr<Evaluator> make_emulated_gpu(const Variant& variant, const Weights& weights,
                                             std::size_t shared_bytes);

}  // namespace tablut
