#pragma once

#include <filesystem>

#include "models/store/checkpoint_file.h"

// A safetensors file is the size of a JSON header, that header, and the tensors' bytes. Its makers
// have no library for C++.
namespace tablut {

/// It is published whole or not at all.
void write_safetensors(const std::filesystem::path& path, const Checkpoint& network,
                       Precision precision);

/// Checks every tensor's shape and values. Throws InputError.
Checkpoint read_safetensors(const std::filesystem::path& path);

}  // namespace tablut
