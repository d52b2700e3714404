#pragma once

#include <cstddef>
#include <vector>

#include "core/variant.h"
#include "mcts/evaluator.h"
#include "models/conv/cuda_network.h"
#include "models/conv/shape.h"

// Puts networks and queries into the forms that the CUDA kernel reads. It needs no CUDA itself.
namespace tablut::gpu {

/// As many boards to a block as fit. Throws InputError if not even one does.
Plan make_plan(const Architecture& architecture, std::size_t shared_bytes);

struct PackedWeights {
  std::vector<Fragment> fragments;
  std::vector<float> scalars;
};

PackedWeights pack(const Weights& weights);

void write_question(const Variant& variant, const Query& query, Question& question);
void read_answer(const Answer& answer, Query& query);

}  // namespace tablut::gpu
