#include "models/plugin.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include <stdexcept>

#include "core/version.h"

namespace tablut {

const void* load_plugin(const PluginName& name) {
  void* const file = dlopen(name.file, RTLD_LAZY | RTLD_LOCAL);
  const void* const plugin = file != nullptr ? dlsym(file, name.symbol) : nullptr;
  if (plugin == nullptr) {
    throw std::runtime_error(
        fmt::format("this needs {}, through {}, which a build with TABLUT_TRAINING=ON puts in the "
                    "lib folder beside the program's: {}",
                    name.library, name.file, dlerror()));
  }
  if (const char* const version = *static_cast<const char* const*>(plugin); version != kVersion) {
    throw std::runtime_error(
        fmt::format("{} is of tablut {}, not of {}", name.file, version, kVersion));
  }
  return plugin;
}

}  // namespace tablut
