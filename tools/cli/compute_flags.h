#pragma once

#include <CLI/CLI.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "models/device.h"

namespace tablut {

/// The options of every command that runs a network.
struct ComputeFlags {
  int threads = 1;
  std::string device_name = "auto";
  std::string backend_name = "tuned";
  std::optional<std::int64_t> seed;

  void declare(CLI::App& app);
  /// Warnings about it go to standard error.
  [[nodiscard]] Device device() const;
  [[nodiscard]] Backend backend() const;
  /// The device and the backend, for a command that is to run on another machine.
  [[nodiscard]] std::vector<std::string> arguments() const;
  /// A GPU that is asked for need not be here: the work may be for a cluster.
  [[nodiscard]] std::string_view usual_family() const;
};

}  // namespace tablut
