#pragma once

#include <filesystem>

#include "models/store/checkpoint_file.h"

// Networks to share, in the format that a file's name asks for.
namespace tablut {

/// Writes a new `.h5`, `.onnx` or `.safetensors` file, with no optimiser and no settings. A name
/// with no extension gets HDF5. Throws InputError for any other, or if the file exists. ONNX needs
/// the plugin of a full build, and without it std::runtime_error is thrown. HDF5 is always in
/// half precision, and only safetensors leaves the choice.
void export_network(const std::filesystem::path& path, Checkpoint network,
                    Precision precision = Precision::kSingle);

/// Reads a checkpoint, or a `.safetensors` file. Throws InputError.
Checkpoint import_network(const std::filesystem::path& path);

/// Whether `path` is an `.onnx` or `.safetensors` file, and so for import_network alone.
bool is_foreign_network(const std::filesystem::path& path);

}  // namespace tablut
