#pragma once

#include <string_view>

namespace tablut {

/// A library that is slow to load, and so is reached through a shared object of ours.
struct PluginName {
  const char* file;
  /// Of a struct that begins with `const char* version`.
  const char* symbol;
  /// For messages.
  std::string_view library;
};

/// Finds the file by the program's RPATH, and never unloads it. Returns the struct. Throws
/// std::runtime_error if the file is missing, or is of another release.
const void* load_plugin(const PluginName& name);

}  // namespace tablut
