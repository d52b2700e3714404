#include "models/exchange/network_file.h"

#include <array>
#include <fstream>
#include <string_view>

#include "core/base/publish.h"
#include "core/base/text.h"
#include "models/checkpoint.h"
#include "models/exchange/family_graphs.h"
#include "models/exchange/safetensors.h"

namespace tablut {
namespace {

namespace fs = std::filesystem;

std::string extension_of(const fs::path& path) { return lower_case(path.extension().string()); }

OnnxGraph graph_of(const Weights& weights) {
  const std::string& family = weights.architecture.family;
  if (family == "conv") return conv_graph(weights);
  if (family == "table") return table_graph(weights);
  throw InputError("the {} family cannot be written as ONNX", family);
}

bool begins_as_hdf5(const fs::path& path) {
  constexpr std::string_view kSignature = "\x89HDF\r\n\x1a\n";
  std::array<char, kSignature.size()> start{};
  std::ifstream(path, std::ios::binary).read(start.data(), start.size());
  return std::string_view(start.data(), start.size()) == kSignature;
}

}  // namespace

void export_network(const fs::path& path, Checkpoint network) {
  require_new_file(path);
  const std::string extension = extension_of(path);
  if (extension == ".onnx") {
    publish_text(path, graph_of(network.weights).serialised(metadata_of(network)));
  } else if (extension == ".safetensors") {
    write_safetensors(path, network);
  } else if (extension == ".h5" || extension == ".hdf5" || extension.empty()) {
    network.optimiser = {};
    network.settings.clear();  // They may name an account on a cluster.
    write_checkpoint(path, network, Precision::kHalf);
  } else {
    throw InputError("{}: {} is not .h5, .onnx or .safetensors", path.string(), excerpt(extension));
  }
}

bool is_foreign_network(const fs::path& path) {
  const std::string extension = extension_of(path);
  // Release 0.1 wrote HDF5 under any name.
  return (extension == ".onnx" || extension == ".safetensors") && fs::is_regular_file(path) &&
         !begins_as_hdf5(path);
}

Checkpoint import_network(const fs::path& path) {
  if (!is_foreign_network(path)) return read_checkpoint(path);
  if (extension_of(path) == ".onnx") {
    throw InputError("{}: tablut writes ONNX, but reads only .h5 and .safetensors", path.string());
  }
  return read_safetensors(path);
}

}  // namespace tablut
