#pragma once

#include "models/interface/policy_map.h"
#include "models/onnx/onnx_graph.h"

// Each family's forward pass, as its LibTorch module defines it, from its array of inputs.h to the
// outputs below.
namespace tablut {

OnnxGraph conv_graph(const Weights& weights);
/// As it is under those rules.
OnnxGraph table_graph(const Weights& weights, const Rules& rules);

/// Adds `policy` and `value`. The moves' logits are [batch, line, from, to], and `values` has the
/// value head's outputs on axis 1.
inline void add_outputs(OnnxGraph& graph, const OnnxGraph::Value& along_ranks,
                        const OnnxGraph::Value& along_files, const OnnxGraph::Value& values) {
  graph.output("policy", graph.join({along_ranks, along_files}), {kPolicySlots});
  graph.output("value", graph.channels(values, 0, 3), {3});
}

}  // namespace tablut
