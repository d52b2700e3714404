#include "models/exchange/network_file.h"

#include <array>
#include <fstream>
#include <string_view>

#include "core/base/publish.h"
#include "core/base/text.h"
#include "models/checkpoint.h"
#include "models/exchange/onnx_plugin.h"
#include "models/exchange/safetensors.h"
#include "models/plugin.h"

namespace tablut {
namespace {

namespace fs = std::filesystem;

std::string extension_of(const fs::path& path) { return lower_case(path.extension().string()); }

std::string as_onnx(const Checkpoint& network) {
  const auto* const plugin =
      static_cast<const OnnxPlugin*>(load_plugin({.file = "libtablut-onnx.so",
                                                  .symbol = "tablut_onnx_plugin",
                                                  .library = "Protocol Buffers"}));
  return plugin->serialise(network, metadata_of(network));
}

bool begins_as_hdf5(const fs::path& path) {
  std::array<char, kHdf5Signature.size()> start{};
  std::ifstream(path, std::ios::binary).read(start.data(), start.size());
  return std::string_view(start.data(), start.size()) == kHdf5Signature;
}

}  // namespace

void export_network(const fs::path& path, Checkpoint network, Precision precision) {
  require_new_file(path);
  const std::string extension = extension_of(path);
  if (extension == ".onnx") {
    if (precision == Precision::kHalf)
      throw InputError("{}: ONNX is not written in half precision", path.string());
    publish_text(path, as_onnx(network));
  } else if (extension == ".safetensors") {
    write_safetensors(path, network, precision);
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
  return (extension == ".onnx" || extension == ".safetensors") && fs::is_regular_file(path);
}

Checkpoint import_network(const fs::path& path) {
  if (!is_foreign_network(path)) return read_checkpoint(path);
  if (begins_as_hdf5(path))
    throw InputError("{}: this is an HDF5 file, so rename it to end in .h5", path.string());
  if (extension_of(path) == ".onnx") {
    throw InputError("{}: tablut writes ONNX, but reads only .h5 and .safetensors", path.string());
  }
  return read_safetensors(path);
}

}  // namespace tablut
