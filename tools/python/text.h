#pragma once

#include <string>
#include <string_view>

#include "core/base/settings.h"
#include "tools/python/bindings.h"

namespace tablut::python {

/// For users' text, which may hold any bytes. Those that are not UTF-8 are replaced.
inline nb::str text_of(std::string_view bytes) {
  return nb::str(nb::bytes(bytes.data(), bytes.size()).attr("decode")("utf-8", "replace"));
}

/// Sets each key to its value, as `--set` would.
inline void assign(const Settings& settings, const nb::dict& values) {
  for (const auto& [key, value] : values)
    settings.set(nb::str(key).c_str(), nb::str(value).c_str());
}

}  // namespace tablut::python
