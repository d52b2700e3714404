// Takes the place of the little that the page needs of HDF5, which a browser does not have.

#include <algorithm>
#include <filesystem>

#include "core/base/builtin.h"
#include "core/base/error.h"
#include "models/exchange/safetensors.h"

/// In `imports.js`. It fills that network's file, and says whether it could.
extern "C" bool fetch_network(const char* file_name);

namespace tablut {
namespace {

/// The worker puts an empty file there for each network.
constexpr const char* kNetworkFolder = "/networks";

std::vector<std::string> network_names() {
  std::vector<std::string> names;
  for (const auto& file : std::filesystem::directory_iterator(kNetworkFolder))
    names.push_back(file.path().stem().string());
  std::ranges::sort(names);
  return names;
}

}  // namespace

std::span<const BuiltinFile> pretrained_files() {
  static const std::vector<std::string> names = network_names();
  static const std::vector<BuiltinFile> files = [] {
    std::vector<BuiltinFile> all;
    all.reserve(names.size());
    for (const std::string& name : names) all.push_back({"pretrained", name, "", ""});
    return all;
  }();
  return files;
}

Checkpoint read_checkpoint(const Hdf5Source& source, CheckpointPart /*part*/,
                           const ArchitectureReader& /*specs_of*/) {
  const std::filesystem::path path = kNetworkFolder / source.path += ".safetensors";
  if (std::filesystem::is_empty(path) && !fetch_network(path.filename().c_str()))
    throw InputError("the network {} could not be fetched", source.path.string());
  try {
    return read_safetensors(path);
  } catch (const InputError&) {
    // A transfer may have broken off, so the next to ask fetches it again.
    std::filesystem::resize_file(path, 0);
    throw;
  }
}

}  // namespace tablut
