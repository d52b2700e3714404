#include "core/base/error.h"
#include "core/version.h"
#include "models/exchange/onnx_plugin.h"
#include "models/onnx/family_graphs.h"

namespace tablut {
namespace {

std::string serialise(const Checkpoint& network, const Metadata& metadata) {
  const Weights& weights = network.weights;
  const std::string& family = weights.architecture.family;
  if (family == "conv") return conv_graph(weights).serialised(metadata);
  if (family == "table") return table_graph(weights, network.rules).serialised(metadata);
  throw InputError("the {} family cannot be written as ONNX", family);
}

}  // namespace

// NOLINTNEXTLINE(*-stringview-data-usage): it views a literal.
extern "C" const OnnxPlugin tablut_onnx_plugin{kVersion.data(), serialise};

}  // namespace tablut
