#pragma once

#include <cstdint>
#include <string>

#include "core/base/warn.h"

namespace tablut {

/// What runs a network. Both give the same answers, but for rounding.
enum class Backend : std::uint8_t {
  kTuned,     ///< The family's own kernels, wherever it has them.
  kLibTorch,  ///< The LibTorch module that defines the family.
};

/// Where a network runs, and by what.
struct Device {
  /// A plain function, so that a Device stays a small value.
  using Warner = void (*)(const std::string& line);

  bool cuda = false;
  int index = 0;
  Backend backend = Backend::kTuned;
  /// Told if the work goes on there by a slower path, on the thread that asked for the work.
  Warner warn = ignore_warning;

  /// `cpu` or `cuda:N`, as LibTorch spells it.
  [[nodiscard]] std::string name() const { return cuda ? "cuda:" + std::to_string(index) : "cpu"; }

  bool operator==(const Device& other) const {
    return cuda == other.cuda && index == other.index && backend == other.backend;
  }
};

}  // namespace tablut
