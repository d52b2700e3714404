#pragma once

#include <string>

#include "models/exchange/parts.h"

namespace tablut {

/// What `libtablut-onnx.so` offers, as `tablut_onnx_plugin`. Protocol Buffers brings dozens of
/// shared libraries, which would slow the start of every command, so nothing else links it.
struct OnnxPlugin {
  /// kVersion. It stays first, so that a plugin of another release can be refused.
  const char* version;
  /// The bytes of an ONNX file.
  std::string (*serialise)(const Checkpoint&, const Metadata&);
};

}  // namespace tablut
